package input

import "github.com/hesod/hesod/engine/dom"

// framed is a View that renders.
type framed interface {
	AtFrame(delay int64, task func()) (stop func())
}

// focusChecks says, on the root of a document, whether its next rendering will check the focus.
var focusChecks dom.Slot[bool]

// checkFocusSoon takes focus, at the next rendering, from an element that can no longer have it.
func checkFocusSoon(doc *dom.Document) {
	view, renders := doc.View.(framed)
	if !renders || doc.Focused == nil {
		return
	}
	if focusChecks.Get(doc.Root) == nil {
		doc.Watch(&dom.Watcher{
			ChildrenChanged: func(dom.ChildChange) { checkFocusSoon(doc) },
			AttrChanged:     func(dom.AttrChange) { checkFocusSoon(doc) },
		})
	}
	if due := focusChecks.Ensure(doc.Root); !*due {
		*due = true
		view.AtFrame(0, func() {
			if *due = false; doc.Focused != nil && !Focusable(doc.Focused) {
				moveFocus(doc, nil)
			}
		})
	}
}
