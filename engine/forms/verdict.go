package forms

import (
	"slices"

	"github.com/hesod/hesod/engine/dom"
)

// manyInGroup is how many elements make what was found among them worth keeping.
const manyInGroup = 128

// verdict is what was last found in a large form or fieldset, so that :invalid need not look at all of it after each change.
type verdict struct {
	// culprit was not valid. If it is nil, all was.
	culprit *dom.Node
	// radios depend on more than themselves, and are looked at each time.
	radios []*dom.Node
	// doubts counted heard when all was valid.
	doubts *doubts
	heard  int
}

var verdicts dom.Slot[verdict]

// HoldsInvalid reports whether a control below a form or a fieldset [Blocks], whichever form it belongs to.
func HoldsInvalid(group *dom.Node) bool {
	kept := verdicts.Get(group)
	if kept == nil {
		var v verdict
		if v.search(group, group) > manyInGroup {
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
		kept.search(group, group)
	}
	kept.doubts, kept.heard = d, d.heard
	return kept.culprit != nil
}

// search looks for a culprit at top and below it, and counts the elements that it passes.
func (v *verdict) search(group, top *dom.Node) (passed int) {
	for n := top; n != nil && v.culprit == nil; n = n.Next(top) {
		if !n.IsElement() {
			continue
		}
		if passed++; Blocks(n) {
			v.culprit = n
		} else if Is(n, "radio") && (top == group || !slices.Contains(v.radios, n)) {
			v.radios = append(v.radios, n)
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
	for _, n := range d.latest[len(d.latest)-unseen:] {
		if n.Contains(group) {
			return false
		} else if group.Contains(n) {
			v.search(group, n)
		}
	}
	v.radios = slices.DeleteFunc(v.radios, func(n *dom.Node) bool { return !group.Contains(n) })
	if i := slices.IndexFunc(v.radios, Blocks); i >= 0 {
		v.culprit = v.radios[i]
	}
	return true
}
