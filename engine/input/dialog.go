package input

import "github.com/hesod/hesod/engine/dom"

var (
	returnValues dom.Slot[string]
	// openers holds, on a dialog or a popover, what had focus before it opened.
	openers dom.Slot[*dom.Node]
)

// ReturnValue is the result that a dialog was last closed with.
func ReturnValue(dialog *dom.Node) string { return returnValues.Value(dialog) }

// SetReturnValue changes ReturnValue.
func SetReturnValue(dialog *dom.Node, value string) { *returnValues.Ensure(dialog) = value }

// ShowDialog opens a dialog beside the rest of the page.
func ShowDialog(dialog *dom.Node) error {
	if isModal(dialog) {
		return dom.Throw("InvalidStateError", "The dialog is already open as a modal dialog, and therefore cannot be opened as a non-modal dialog.")
	}
	openDialog(dialog, false)
	return nil
}

// ShowModal opens a dialog that blocks the rest of the page.
func ShowModal(dialog *dom.Node) error {
	switch {
	case dialog.HasAttr("open") && !isModal(dialog):
		return dom.Throw("InvalidStateError", "The dialog is already open as a non-modal dialog, and therefore cannot be opened as a modal dialog.")
	case !dialog.Connected():
		return dom.Throw("InvalidStateError", "The element is not in a Document.")
	case PopoverOpen(dialog):
		return dom.Throw("InvalidStateError", "The dialog is already open as a Popover, and therefore cannot be opened as a modal dialog.")
	}
	openDialog(dialog, true)
	return nil
}

func openDialog(dialog *dom.Node, modal bool) {
	if dialog.HasAttr("open") || !beforeToggle(dialog, true) || dialog.HasAttr("open") {
		return
	}
	queueToggle(dialog, true)
	dialog.SetAttr("open", "")
	dismissPopovers(dialog)
	if modal && dialog.Connected() {
		raise(dialog, true)
	}
	*openers.Ensure(dialog) = dialog.Doc.Focused
	if dialog.HasAttr("autofocus") || !focusInside(dialog) {
		Focus(dialog)
	}
}

// CloseDialog closes a dialog. A result that is not nil becomes its return value.
func CloseDialog(dialog *dom.Node, result *string) {
	if !dialog.HasAttr("open") || !beforeToggle(dialog, false) || !dialog.HasAttr("open") {
		return
	}
	queueToggle(dialog, false)
	dialog.RemoveAttr("open")
	if result != nil {
		SetReturnValue(dialog, *result)
	}
	returnFocus(dialog)
	Queue(dialog, func() { dom.Fire(dialog, "close", 0) })
}

// RequestClose is CloseDialog, unless a listener of the cancel event refuses.
func RequestClose(dialog *dom.Node, result *string) {
	if dialog.HasAttr("open") && dom.Fire(dialog, "cancel", dom.Cancelable) {
		CloseDialog(dialog, result)
	}
}

// returnFocus takes focus out of something that has closed, back to where it came from.
func returnFocus(closed *dom.Node) {
	held := openers.Ensure(closed)
	opener, doc := *held, closed.Doc
	*held = nil
	if doc.Focused != nil && !closed.FlatContains(doc.Focused) {
		return
	}
	if opener != nil && !Focusable(opener) {
		opener = nil
	}
	moveFocus(doc, opener)
}

// closeTopmost is what Escape does.
func closeTopmost(doc *dom.Document) {
	for _, n := range topLayer(doc) {
		if isModal(n) {
			if dom.Lower(n.Attr("closedby")) != "none" {
				RequestClose(n, nil)
			}
			return
		}
		if closesByItself(n) {
			hidePopover(n)
			return
		}
	}
}
