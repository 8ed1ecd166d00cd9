// Package toplayer records which modal dialogs and popovers a document shows.
//
// It stands apart from package input, which opens and closes them, because
// selectors need :modal and :popover-open, and input in turn needs style.
package toplayer

import (
	"slices"

	"golang.org/x/net/html/atom"

	"github.com/hesod/hesod/engine/dom"
)

type entry struct {
	element *dom.Node
	modal   bool
}

var layers dom.Slot[[]entry] // on the root of a document, lowest first

// AddModal puts a dialog on top.
func AddModal(dialog *dom.Node) { add(entry{dialog, true}) }

// AddPopover puts a popover on top.
func AddPopover(popover *dom.Node) { add(entry{popover, false}) }

func add(e entry) {
	doc := e.element.Doc
	if layers.Get(doc.Root) == nil {
		doc.Watch(&dom.Watcher{Disconnected: Remove, AttrChanged: attrChanged})
	}
	layer := layers.Ensure(doc.Root)
	*layer = append(*layer, e)
	doc.Version++
}

func attrChanged(c dom.AttrChange) {
	if c.Name == "open" && c.Removed && c.Element.Tag == atom.Dialog && IsModal(c.Element) ||
		c.Name == "popover" && (c.Removed || c.Value != c.Old) && PopoverOpen(c.Element) {
		Remove(c.Element)
	}
}

// Remove takes n from the top layer, if it is there.
func Remove(n *dom.Node) {
	if layer := layers.Get(n.Doc.Root); layer != nil {
		*layer = slices.DeleteFunc(*layer, func(e entry) bool { return e.element == n })
		n.Doc.Version++
	}
}

func entries(doc *dom.Document) []entry {
	if layer := layers.Get(doc.Root); layer != nil {
		return *layer
	}
	return nil
}

// IsModal reports whether n matches :modal.
func IsModal(n *dom.Node) bool { return slices.Contains(entries(n.Doc), entry{n, true}) }

// PopoverOpen reports whether n matches :popover-open.
func PopoverOpen(n *dom.Node) bool { return slices.Contains(entries(n.Doc), entry{n, false}) }

// Modal is the dialog that blocks the rest of the document, or nil.
func Modal(doc *dom.Document) *dom.Node {
	for _, e := range slices.Backward(entries(doc)) {
		if e.modal {
			return e.element
		}
	}
	return nil
}

// TopFirst lists the open dialogs and popovers, from the one on top.
func TopFirst(doc *dom.Document) []*dom.Node {
	var elements []*dom.Node
	for _, e := range slices.Backward(entries(doc)) {
		elements = append(elements, e.element)
	}
	return elements
}
