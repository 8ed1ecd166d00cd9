package input

import (
	"maps"
	"slices"
	"strings"

	"golang.org/x/net/html/atom"

	"github.com/hesod/hesod/engine/dom"
	"github.com/hesod/hesod/engine/forms"
)

// Click moves the pointer to el and clicks it, and reports whether a listener canceled the click.
func Click(el *dom.Node) (prevented bool) {
	if el.Tag == atom.Option && forms.SelectOf(el) != nil {
		return clickOption(forms.SelectOf(el), el)
	}
	Hover(el)
	down, up := dom.Fields{"buttons": 1, "which": 1}, dom.Fields{"which": 1}
	button := captures.Ensure(el.Doc.Root)
	button.pressed = true
	// Canceling pointerdown holds back the mouse events, and a disabled control gets none.
	mouse := fireMouse(el, "pointerdown", down, nil) && !inDisabledControl(el)
	if mouse && fireMouse(el, "mousedown", down, nil) {
		focusByPointer(el)
	}
	dismissPopovers(el)
	el = button.release(el, up)
	if mouse {
		fireMouse(el, "mouseup", up, nil)
	}
	return el.Connected() && !inDisabledControl(el) && !fireMouse(el, "click", up, nil)
}

func clickOption(sel, option *dom.Node) (prevented bool) {
	prevented = Click(sel)
	if !inDisabledControl(option) {
		choose(sel, option)
	}
	return prevented
}

func focusByPointer(el *dom.Node) {
	target := closest(el, func(n *dom.Node) bool {
		return Focusable(n) || delegatesFocus(n)
	})
	if target == nil {
		moveFocus(el.Doc, nil)
		return
	}
	if forms.IsTextField(target) {
		setSelection(target, forms.Caret(dom.CountUnits(forms.Text(target))))
	} else if editingHost(el) != nil {
		editable{el}.caretToEnd()
	}
	Focus(target)
}

// Hover moves the pointer to el.
func Hover(el *dom.Node) {
	if from := el.Doc.Hovered; from != el {
		el.Doc.Hovered = el
		el.Doc.ChangeState()
		left, entered := ancestry(from), ancestry(el)
		for len(left) > 0 && len(entered) > 0 && left[0] == entered[0] {
			left, entered = left[1:], entered[1:]
		}
		for _, device := range []string{"pointer", "mouse"} {
			if from != nil {
				fireMouse(from, device+"out", nil, el)
			}
			for _, n := range slices.Backward(left) {
				fireMouse(n, device+"leave", nil, el)
			}
			fireMouse(el, device+"over", nil, from)
			for _, n := range entered {
				fireMouse(n, device+"enter", nil, from)
			}
		}
	}
	fireMouse(el, "pointermove", nil, nil)
	fireMouse(el, "mousemove", nil, nil)
}

// ancestry lists n's rendered ancestors from the document down, and then n.
func ancestry(n *dom.Node) []*dom.Node {
	var line []*dom.Node
	for ; n != nil; n = n.FlatParent() {
		line = append(line, n)
	}
	slices.Reverse(line)
	return line
}

// fireMouse sends a mouse or pointer event, and reports whether it was not canceled.
func fireMouse(el *dom.Node, eventType string, buttons dom.Fields, related *dom.Node) bool {
	iface, flags, fields := "MouseEvent", dom.UserInput, dom.Fields{"which": 0}
	maps.Copy(fields, buttons)
	if strings.HasSuffix(eventType, "enter") || strings.HasSuffix(eventType, "leave") {
		flags = 0
	}
	pointer := strings.Contains(eventType, "pointer")
	if pointer || eventType == "click" {
		iface = "PointerEvent"
		maps.Copy(fields, dom.Fields{"pointerId": mouseID, "pointerType": "mouse", "isPrimary": pointer, "width": 1, "height": 1})
	}
	switch {
	case eventType == "pointerdown":
		fields["pressure"] = 0.5
	case pointer && buttons == nil:
		fields["button"] = -1
	case !pointer && buttons != nil:
		fields["detail"] = 1
	}
	return dom.Dispatch(el, uiEvent(el, iface, eventType, flags, fields, related))
}

var clicking dom.Slot[bool]

// SyntheticClick does what el.click() does.
func SyntheticClick(el *dom.Node) { clickWithoutPointer(el, false) }

// clickWithoutPointer sends a lone click, as script or a key does.
func clickWithoutPointer(el *dom.Node, trusted bool) (prevented bool) {
	return sendClick(el, trusted, dom.Fields{"pointerId": -1, "which": 1})
}

func sendClick(el *dom.Node, trusted bool, fields dom.Fields) (prevented bool) {
	busy := clicking.Ensure(el)
	if *busy || isDisabledControl(el) {
		return false
	}
	*busy = true
	defer func() { *busy = false }()
	e := uiEvent(el, "PointerEvent", "click", dom.UserInput, fields, nil)
	e.Trusted = trusted
	return !dom.Dispatch(el, e)
}
