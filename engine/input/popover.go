package input

import (
	"slices"

	"github.com/hesod/hesod/engine/dom"
)

// SetPopover shows or hides a popover.
func SetPopover(el *dom.Node, open bool) error {
	switch {
	case !el.HasAttr("popover"):
		return dom.Throw("NotSupportedError", "Not supported on elements that are not popovers.")
	case open == PopoverOpen(el):
	case !open:
		hidePopover(el)
	case !el.Connected() || isModal(el):
		return dom.Throw("InvalidStateError", "Invalid on disconnected popover elements and on modal dialogs.")
	default:
		showPopover(el)
	}
	return nil
}

func showPopover(el *dom.Node) {
	if !beforeToggle(el, true) || !el.Connected() || PopoverOpen(el) {
		return
	}
	focused := el.Doc.Focused
	if closesByItself(el) {
		// A menu that opens from a button in another menu leaves that one open.
		dismissPopovers(el, focused)
	}
	*openers.Ensure(el) = focused
	raise(el, false)
	queueToggle(el, true)
	if target := autofocusTarget(el); target != nil {
		Focus(target)
	}
}

func hidePopover(el *dom.Node) {
	if !PopoverOpen(el) {
		return
	}
	// First, so that a listener that hides it again does not come back here.
	lower(el)
	beforeToggle(el, false)
	queueToggle(el, false)
	returnFocus(el)
}

func closesByItself(el *dom.Node) bool {
	kind := dom.Lower(el.Attr("popover"))
	return el.HasAttr("popover") && (kind == "" || kind == "auto" || kind == "hint")
}

// dismissPopovers hides, from the top, the popovers that none of the elements is in or is a button for.
func dismissPopovers(el *dom.Node, others ...*dom.Node) {
	for _, popover := range topLayer(el.Doc) {
		belongs := func(n *dom.Node) bool {
			return n == popover || n.Referenced("popovertarget") == popover || n.Referenced("commandfor") == popover
		}
		if slices.ContainsFunc(append(others, el), func(n *dom.Node) bool { return closest(n, belongs) != nil }) {
			return
		}
		if closesByItself(popover) {
			hidePopover(popover)
		}
	}
}

func popoverWanted(action string, popover *dom.Node) bool {
	return action == "show" || action != "hide" && !PopoverOpen(popover)
}

func runPopoverAction(button *dom.Node) {
	if target := button.Referenced("popovertarget"); target != nil {
		_ = SetPopover(target, popoverWanted(dom.Lower(button.Attr("popovertargetaction")), target)) // a button has nobody to tell
	}
}
