package input

import (
	"golang.org/x/net/html/atom"

	"github.com/hesod/hesod/engine/dom"
)

// assignedTargets holds the elements that script gave a button in the place of ids, by attribute.
var assignedTargets dom.Slot[map[string]*dom.Node]

// TargetOf is the element that a button's commandfor or popovertarget attribute points to, or nil.
func TargetOf(button *dom.Node, attr string) *dom.Node {
	id, present := button.LookupAttr(attr)
	if assigned := assignedTargets.Get(button); assigned != nil && present && id == "" {
		return (*assigned)[attr]
	}
	return button.Root().ElementByID(id)
}

// SetTarget points such an attribute at an element, which needs no id, or with nil removes it.
func SetTarget(button *dom.Node, attr string, target *dom.Node) {
	assigned := assignedTargets.Ensure(button)
	if *assigned == nil {
		*assigned = map[string]*dom.Node{}
	}
	(*assigned)[attr] = target
	button.ToggleAttr(attr, target != nil)
}

// runCommand does what a button's command attribute asks of its commandfor element.
func runCommand(button *dom.Node) {
	target, command := TargetOf(button, "commandfor"), button.Attr("command")
	if target == nil {
		return
	}
	action := commandAction(command, button, target)
	if action != nil && dom.Dispatch(target, dom.NewEvent("CommandEvent", "command", dom.Cancelable, dom.Fields{"command": command, "source": button})) {
		action()
	}
}

// commandAction is nil for a command that target does not know. A button has
// nobody to tell that its target is in the wrong state, so errors end here.
func commandAction(command string, button, target *dom.Node) func() {
	var result *string
	if value, ok := button.LookupAttr("value"); ok {
		result = &value
	}
	switch command, dialog := dom.Lower(command), target.Tag == atom.Dialog; {
	case len(command) >= 2 && command[:2] == "--":
		return func() {}
	case command == "toggle-popover" || command == "show-popover" || command == "hide-popover":
		return func() { _ = SetPopover(target, popoverWanted(command[:len(command)-len("-popover")], target)) }
	case dialog && command == "show-modal":
		return func() { _ = ShowModal(target) }
	case dialog && command == "close":
		return func() { CloseDialog(target, result) }
	case dialog && command == "request-close":
		return func() { RequestClose(target, result) }
	}
	return nil
}
