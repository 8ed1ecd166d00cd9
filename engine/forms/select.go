package forms

import (
	"slices"
	"strings"

	"golang.org/x/net/html/atom"

	"github.com/hesod/hesod/engine/dom"
)

// optionState is an option's selectedness, once it may differ from the attribute.
type optionState struct {
	selected, set, dirty bool
	// list is the select that the option was last seen in.
	list *dom.Node
}

// selectState lets a select take each new option in constant time.
type selectState struct {
	options *dom.ElementList
	// selected caches SelectedOptions of a select that allows many; nil when stale.
	selected []*dom.Node
	// current is the selected option of a select that allows only one.
	current *dom.Node
	// needsDefault puts off choosing a default until somebody looks, so that
	// emptying a list does not select each option in turn.
	needsDefault bool
}

var (
	optionStates dom.Slot[optionState]
	selectStates dom.Slot[selectState]
)

// SelectOf is the select that lists an option, or nil.
func SelectOf(option *dom.Node) *dom.Node {
	for n := option.Parent; n != nil; n = n.Parent {
		switch n.Tag {
		case atom.Select:
			return n
		case atom.Datalist, atom.Option, atom.Hr:
			return nil
		}
	}
	return nil
}

// Options lists a select's options. The list holds until the tree changes, and the caller must not change it.
func Options(sel *dom.Node) []*dom.Node { return optionsOf(sel).Nodes() }

// OptionIndex is an option's position in its select, or 0 if it has none.
func OptionIndex(option *dom.Node) int {
	if sel := SelectOf(option); sel != nil {
		return optionsOf(sel).IndexOf(option)
	}
	return 0
}

func optionsOf(sel *dom.Node) *dom.ElementList {
	s := selectStates.Ensure(sel)
	if s.options == nil {
		s.options = sel.LiveElements("", func(n *dom.Node) bool { return n.Tag == atom.Option && SelectOf(n) == sel })
	}
	return s.options
}

// SelectedOptions lists a select's selected options. The caller must not change the list.
func SelectedOptions(sel *dom.Node) []*dom.Node {
	if sel.HasAttr("multiple") {
		s := selectStates.Ensure(sel)
		if s.selected == nil {
			s.selected = slices.DeleteFunc(append([]*dom.Node{}, Options(sel)...), func(n *dom.Node) bool { return !selectedness(n) })
		}
		return s.selected
	}
	if current := settle(sel).current; current != nil {
		return []*dom.Node{current}
	}
	return nil
}

// SelectedIndex is the position of the first selected option, or -1.
func SelectedIndex(sel *dom.Node) int {
	if selected := SelectedOptions(sel); len(selected) > 0 {
		return optionsOf(sel).IndexOf(selected[0])
	}
	return -1
}

// SelectOnly makes option, which may be nil, all that is selected.
func SelectOnly(sel, option *dom.Node) {
	for _, other := range SelectedOptions(sel) {
		mark(other, false)
	}
	s := selectStates.Ensure(sel)
	s.current, s.needsDefault = nil, false
	if option != nil {
		SetSelected(option, true)
	}
}

// Selected reports whether n is a selected option.
func Selected(n *dom.Node) bool {
	if n.Tag != atom.Option {
		return false
	}
	if sel := SelectOf(n); sel != nil {
		settle(sel)
	}
	return selectedness(n)
}

// SetSelected does what assigning to an option's selected does.
func SetSelected(option *dom.Node, selected bool) {
	optionStates.Ensure(option).dirty = true
	InitSelected(option, selected)
}

// InitSelected is SetSelected, except that the selected attribute still has its effect.
func InitSelected(option *dom.Node, selected bool) {
	mark(option, selected)
	sel := SelectOf(option)
	if sel == nil || sel.HasAttr("multiple") {
		return
	}
	switch s := selectStates.Ensure(sel); {
	case selected:
		s.choose(option)
	case s.current == option || s.current == nil:
		s.current, s.needsDefault = nil, true
	}
}

// OptionText is an option's text, with white space collapsed.
func OptionText(option *dom.Node) string {
	var text strings.Builder
	for n := option.FirstChild; n != nil; {
		if n.IsText() {
			text.WriteString(n.Data)
		}
		if n.IsScript() {
			n = n.NextSkippingChildren(option)
		} else {
			n = n.Next(option)
		}
	}
	return strings.Join(dom.Tokens(text.String()), " ")
}

// OptionLabel is what a select shows for an option.
func OptionLabel(option *dom.Node) string {
	if label := option.Attr("label"); label != "" {
		return label
	}
	return OptionText(option)
}

// OptionWithValue is a select's first option with this value, or nil.
func OptionWithValue(sel *dom.Node, value string) *dom.Node {
	for _, option := range Options(sel) {
		if Value(option) == value {
			return option
		}
	}
	return nil
}

func selectedness(option *dom.Node) bool {
	if o := optionStates.Get(option); o != nil && o.set {
		return o.selected
	}
	return option.HasAttr("selected")
}

func mark(option *dom.Node, selected bool) {
	o := optionStates.Ensure(option)
	o.selected, o.set = selected, true
	option.Doc.ChangeState()
	if o.list != nil {
		selectStates.Ensure(o.list).selected = nil
	}
}

func (s *selectState) choose(option *dom.Node) {
	if s.current != nil && s.current != option {
		mark(s.current, false)
	}
	s.current, s.needsDefault = option, false
}

// isDropDown reports whether a select shows one option, and so has one selected by default.
func isDropDown(sel *dom.Node) bool {
	size, _ := nonNegativeAttr(sel, "size")
	return size <= 1 && !sel.HasAttr("multiple")
}

// settle selects a drop-down's first enabled option, if that is due.
func settle(sel *dom.Node) *selectState {
	s := selectStates.Ensure(sel)
	if s.needsDefault && s.current == nil && isDropDown(sel) {
		for n := range sel.Elements() {
			if n.Tag == atom.Option && !Disabled(n) && SelectOf(n) == sel {
				// Not mark: nothing has changed for one who reads the document.
				o := optionStates.Ensure(n)
				o.selected, o.set, s.current = true, true, n
				break
			}
		}
	}
	s.needsDefault = false
	return s
}

func optionMoved(option *dom.Node) { listOption(option, SelectOf(option)) }

// listOption takes an option from the select that it was in, and puts it in sel, which may be nil.
func listOption(option, sel *dom.Node) {
	o := optionStates.Ensure(option)
	if o.list == sel {
		return
	}
	if o.list != nil {
		old := selectStates.Ensure(o.list)
		old.selected = nil
		if old.current == option || old.current == nil {
			old.current, old.needsDefault = nil, true
		}
	}
	o.list = sel
	if sel != nil {
		selectStates.Ensure(sel).admit(sel, option)
	}
}

func (s *selectState) admit(sel, option *dom.Node) {
	s.selected = nil
	switch {
	case sel.HasAttr("multiple"):
	case selectedness(option):
		s.choose(option)
	case s.current == nil:
		s.needsDefault = true
		if !Disabled(option) {
			settle(sel)
		}
	}
}

func optionAttrChanged(c dom.AttrChange) {
	if c.Name == "selected" && (c.Added || c.Removed) && !optionStates.Ensure(c.Element).dirty {
		InitSelected(c.Element, c.Added)
	}
}

// selectShapeChanged keeps at most the first selected option, unless many are allowed.
func selectShapeChanged(sel *dom.Node) {
	s := selectStates.Ensure(sel)
	s.current, s.needsDefault, s.selected = nil, true, nil
	if sel.HasAttr("multiple") {
		return
	}
	for _, option := range slices.Backward(Options(sel)) {
		if selectedness(option) {
			s.choose(option)
		}
	}
}

func resetSelect(sel *dom.Node) {
	s := selectStates.Ensure(sel)
	s.current, s.needsDefault = nil, true
	for _, option := range Options(sel) {
		optionStates.Ensure(option).dirty = false
		InitSelected(option, option.HasAttr("selected"))
	}
}
