package input

import "github.com/hesod/hesod/engine/dom"

// mouseID is the pointerId of the only pointer.
const mouseID = 1

// capture is who gets the pointer's events while its button is down.
type capture struct {
	pressed bool
	holder  *dom.Node
}

var captures dom.Slot[capture]

// SetPointerCapture gives el the pointer until its button is released, or with hold false takes it back.
func SetPointerCapture(el *dom.Node, pointerID int, hold bool) error {
	switch c := captures.Ensure(el.Doc.Root); {
	case pointerID != mouseID:
		return dom.Throw("NotFoundError", "No active pointer with the given id is found.")
	case hold && !el.Connected():
		return dom.Throw("InvalidStateError", "The element is not in a document.")
	case hold && c.pressed:
		c.holder = el
	case !hold && c.holder == el:
		c.holder = nil
	}
	return nil
}

// HasPointerCapture reports whether el holds that pointer.
func HasPointerCapture(el *dom.Node, pointerID int) bool {
	return pointerID == mouseID && captures.Value(el.Doc.Root).holder == el
}

// release lets the button go over el, and gives the element that heard of it.
func (c *capture) release(el *dom.Node, fields dom.Fields) *dom.Node {
	captured := c.holder != nil && c.holder.Connected()
	c.pressed = false
	if captured {
		el = c.holder
		fireMouse(el, "gotpointercapture", fields, nil)
	}
	fireMouse(el, "pointerup", fields, nil)
	c.holder = nil
	if captured {
		fireMouse(el, "lostpointercapture", fields, nil)
	}
	return el
}
