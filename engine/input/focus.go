package input

import (
	"golang.org/x/net/html/atom"

	"github.com/hesod/hesod/engine/dom"
	"github.com/hesod/hesod/engine/forms"
)

// Focusable reports whether el can take focus now.
func Focusable(el *dom.Node) bool {
	_, explicit := tabIndex(el)
	return (explicit || el.Tag == atom.Dialog || tabbableByDefault(el)) &&
		!isDisabledControl(el) && !behindModal(el) && !inert(el) && displayed(el)
}

func tabIndex(el *dom.Node) (index int, explicit bool) { return dom.ParseInt(el.Attr("tabindex")) }

func tabbableByDefault(el *dom.Node) bool {
	switch el.Tag {
	case atom.Button, atom.Input, atom.Select, atom.Textarea, atom.Iframe:
		return !forms.Is(el, "hidden")
	case atom.Audio, atom.Video:
		return el.HasAttr("controls")
	}
	return el.IsLink() || IsSummary(el) || el.HasAttr("contenteditable") && editingHost(el) == el
}

// Focus moves focus to el, or to where its shadow tree delegates it, if that can take it.
func Focus(el *dom.Node) {
	if root := el.ShadowRoot(); delegatesFocus(el) {
		if !root.DeepContains(el.Doc.Focused) {
			focusInside(root)
		}
	} else if Focusable(el) {
		moveFocus(el.Doc, el)
	} else if el.Tag == atom.Label && forms.LabeledControl(el) != nil {
		Focus(forms.LabeledControl(el))
	}
}

func delegatesFocus(el *dom.Node) bool { return el.ShadowRoot() != nil && el.Shadow().DelegatesFocus }

// Blur takes focus from el, if it has it.
func Blur(el *dom.Node) {
	if focused := el.Doc.Focused; focused != nil && focused.Retarget(el) == el {
		moveFocus(el.Doc, nil)
	}
}

// Autofocus focuses the first element that asks for it, unless something has focus already.
func Autofocus(doc *dom.Document) {
	if doc.Focused == nil {
		if el := autofocusTarget(doc.Root); el != nil {
			moveFocus(doc, el)
		}
	}
}

func autofocusTarget(root *dom.Node) *dom.Node {
	for el := range root.DeepElements() {
		if el.HasAttr("autofocus") && Focusable(el) {
			return el
		}
	}
	return nil
}

// focusInside focuses what asks for it below root, or else the first element that can take it.
func focusInside(root *dom.Node) (found bool) {
	if el := autofocusTarget(root); el != nil {
		moveFocus(root.Doc, el)
		return true
	}
	for el := range root.DeepElements() {
		if Focusable(el) {
			moveFocus(root.Doc, el)
			return true
		}
	}
	return false
}

// moveFocus gives focus to an element or, with nil, to none. A listener that
// sends focus elsewhere on the way has the last word.
func moveFocus(doc *dom.Document, to *dom.Node) {
	if to != nil {
		focusFrame(doc)
	}
	from := doc.Focused
	if from == to {
		return
	}
	if from != nil {
		setFocused(doc, nil)
		if inner := from.ContentDocument(); inner != nil {
			moveFocus(inner, nil)
		} else {
			commit(from)
			fireFocus(from, "blur", 0, to)
			fireFocus(from, "focusout", dom.Bubbles, to)
		}
	}
	if to == nil || doc.Focused != nil || !to.Connected() {
		return
	}
	setFocused(doc, to)
	checkFocusSoon(doc)
	fireFocus(to, "focus", 0, from)
	if doc.Focused == to {
		fireFocus(to, "focusin", dom.Bubbles, from)
	}
}

func setFocused(doc *dom.Document, el *dom.Node) {
	doc.Focused = el
	doc.ChangeState()
}

// focusFrame gives focus to the elements that show doc, which get no event for it.
func focusFrame(doc *dom.Document) {
	container := doc.Container
	if container == nil {
		return
	}
	focusFrame(container.Doc)
	if container.Doc.Focused != container {
		moveFocus(container.Doc, nil)
		if container.Connected() {
			setFocused(container.Doc, container)
		}
	}
}

func fireFocus(el *dom.Node, eventType string, flags dom.Flags, related *dom.Node) {
	dom.Dispatch(el, uiEvent(el, "FocusEvent", eventType, flags|dom.Composed, dom.Fields{}, related))
}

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
			*due = false
			if doc.Focused != nil && !Focusable(doc.Focused) {
				moveFocus(doc, nil)
			}
		})
	}
}
