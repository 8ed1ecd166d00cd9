package forms

import "github.com/hesod/hesod/engine/dom"

// manyInGroup is how many elements make what was found among them worth keeping.
const manyInGroup = 128

// verdict is what was last found in a large form or fieldset, so that :invalid and [Validate] need not look at all of it after each change.
type verdict struct {
	// culprit was not valid. If it is nil, all was.
	culprit *dom.Node
	// radios depend on their groups too, which may reach outside.
	radios controlSet
	// doubts had these counts when all was valid.
	doubts           *doubts
	heard, regrouped int
}

var verdicts dom.Slot[verdict]

// HoldsInvalid reports whether a control below a form or a fieldset [Blocks], whichever form it belongs to.
func HoldsInvalid(group *dom.Node) bool {
	kept := verdicts.Get(group)
	if kept == nil {
		var v verdict
		if v.search(group) > manyInGroup {
			*verdicts.Ensure(group) = v
		}
		return v.culprit != nil
	}
	d := doubtsOf(group.Doc)
	switch start := kept.culprit; {
	case start != nil && group.Contains(start):
		// A form is filled in from the top, so the next culprit is likely soon after the last.
		for kept.culprit = start; kept.culprit != nil; kept.culprit = kept.culprit.Next(group) {
			if Blocks(kept.culprit) {
				return true
			}
		}
		fallthrough
	case start != nil || kept.doubts != d || !kept.review(group, d):
		*kept = verdict{}
		kept.search(group)
	}
	kept.doubts, kept.heard, kept.regrouped = d, d.heard, d.regrouped
	return kept.culprit != nil
}

// search looks for a culprit at top and below it, and counts the elements that it passes.
func (v *verdict) search(top *dom.Node) (passed int) {
	for n := top; n != nil && v.culprit == nil; n = n.Next(top) {
		if !n.IsElement() {
			continue
		}
		if passed++; Blocks(n) {
			v.culprit = n
		} else if Is(n, "radio") {
			v.radios = v.radios.with(n)
		}
	}
	return passed
}

// review looks at what has changed since all was valid, and reports whether that was enough.
func (v *verdict) review(group *dom.Node, d *doubts) bool {
	unseen := d.heard - v.heard
	if unseen > len(d.latest) {
		return false
	}
	radiosInDoubt := v.regrouped != d.regrouped
	for _, n := range d.latest[len(d.latest)-unseen:] {
		if n.Contains(group) {
			return false
		} else if group.Contains(n) {
			v.search(n)
		}
		radiosInDoubt = radiosInDoubt || Is(n, "radio") && valueMissing(n)
	}
	return !radiosInDoubt || v.radiosHold(group)
}

// radiosHold reports whether no radio button of the group blocks. It names no culprit, which would be one by map order.
func (v *verdict) radiosHold(group *dom.Node) bool {
	for n := range v.radios {
		if !group.Contains(n) {
			delete(v.radios, n)
		} else if Blocks(n) {
			return false
		}
	}
	return true
}

// knownValid reports whether a large form has all its controls inside it, and nothing there blocks.
func knownValid(form *dom.Node) bool {
	all := Elements(form)
	return len(all) > manyInGroup && form.Contains(all[0]) && form.Contains(all[len(all)-1]) && !HoldsInvalid(form)
}
