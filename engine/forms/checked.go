package forms

import (
	"golang.org/x/net/html/atom"

	"github.com/hesod/hesod/engine/dom"
)

// Checked reports whether n is a checked checkbox or radio button.
func Checked(n *dom.Node) bool { return IsCheckable(n) && Checkedness(n) }

// Checkedness is the checked property, which an input of any type keeps.
func Checkedness(n *dom.Node) bool {
	if c := controls.Get(n); c != nil && c.checkedSet {
		return c.checked
	}
	return n.HasAttr("checked")
}

// SetChecked checks or unchecks an input. Checking a radio button unchecks the rest of its group.
func SetChecked(n *dom.Node, checked bool) {
	c := change(n)
	c.checked, c.checkedSet, c.checkedDirty = checked, true, true
	claimGroup(n)
}

// Indeterminate reports whether n matches :indeterminate.
func Indeterminate(n *dom.Node) bool {
	switch Type(n) {
	case "checkbox":
		return IndeterminateFlag(n)
	case "radio":
		return CheckedRadio(n) == nil
	}
	return n.Tag == atom.Progress && !n.HasAttr("value")
}

// IndeterminateFlag is the indeterminate property, which an input of any type keeps.
func IndeterminateFlag(n *dom.Node) bool { return controls.Value(n).indeterminate }

// SetIndeterminate sets the indeterminate property.
func SetIndeterminate(n *dom.Node, indeterminate bool) { change(n).indeterminate = indeterminate }

// groupKey names a radio group. Its scope is a form or, without one, the root of the tree.
type groupKey struct {
	scope *dom.Node
	name  string
}

func groupOf(n *dom.Node) (key groupKey, grouped bool) {
	if !Is(n, "radio") || n.Attr("name") == "" {
		return key, false
	}
	scope := Owner(n)
	if scope == nil {
		scope = n.Root()
	}
	return groupKey{scope, n.Attr("name")}, true
}

// lastChecked holds, on a scope, the button of each name that was checked last.
// An entry may be out of date, so holder tests it.
var lastChecked dom.Slot[map[string]*dom.Node]

func (key groupKey) holder() *dom.Node {
	if n := lastChecked.Value(key.scope)[key.name]; n != nil && Checked(n) {
		if now, _ := groupOf(n); now == key {
			return n
		}
	}
	return nil
}

// claimGroup makes n, if it is a checked radio button, the only one in its group.
func claimGroup(n *dom.Node) {
	if !Checked(n) {
		return
	}
	key, grouped := groupOf(n)
	if !grouped {
		return
	}
	if other := key.holder(); other != nil && other != n {
		c := change(other)
		c.checked, c.checkedSet = false, true
	}
	byName := lastChecked.Ensure(key.scope)
	if *byName == nil {
		*byName = map[string]*dom.Node{}
	}
	(*byName)[key.name] = n
}

// RadioGroup lists the buttons of a radio button's group in tree order, itself included.
func RadioGroup(n *dom.Node) []*dom.Node {
	if key, named := groupOf(n); named && n.Parent != nil {
		return grouped(n, radioButtons, key)
	}
	return []*dom.Node{n}
}

// CheckedRadio is the checked button in a radio button's group, or nil.
func CheckedRadio(n *dom.Node) *dom.Node {
	if Checked(n) {
		return n
	}
	if key, grouped := groupOf(n); grouped {
		return key.holder()
	}
	return nil
}
