package animation

import (
	"slices"
	"strings"

	"golang.org/x/net/html/atom"

	"github.com/hesod/hesod/engine/dom"
	"github.com/hesod/hesod/engine/style"
)

// census lists the elements at which a search may find something. A page gets one once its searches have
// cost more than taking it does, as when a loop changes the class of a long list and then measures a row.
type census struct {
	// era is that of the styles when it was taken, and size how many elements there were.
	era  uint64
	size int
	// unsure has those to examine whatever has changed, and transitioning those that may have a transition. Both are nil if there is no census.
	unsure, transitioning map[*dom.Node]bool
	// searched counts the elements that have been searched below changed ones since there was.
	searched int
}

// leastSearched is how many elements are searched before the first census.
const leastSearched = 1 << 14

func (c *census) drop() {
	if c.unsure != nil {
		*c = census{size: c.size}
	}
}

// hasCensus takes one if that pays.
func (s *search) hasCensus() bool {
	c := &s.census
	if c.unsure == nil && c.searched >= leastSearched+2*c.size {
		*c = census{era: s.styles.Era(), unsure: map[*dom.Node]bool{}, transitioning: map[*dom.Node]bool{}}
		for el := range s.doc.Root.DeepElements() {
			c.size++
			s.count(el, s.styles.Motion(el))
		}
	}
	return c.unsure != nil
}

// count files an element in the census.
func (t *Timeline) count(el *dom.Node, motion style.Motion) {
	lasts := func(a *Animation) bool { return a.Kind != "transition" || a.PlayState() != Finished }
	file(t.census.unsure, el, t.listening && (motion.Animates || motion.Roamed) || isOpaque(el) || slices.ContainsFunc(fromCSS.Value(el), lasts))
	file(t.census.transitioning, el, motion.Transitions || motion.Roamed)
}

func file(set map[*dom.Node]bool, el *dom.Node, belongs bool) {
	if belongs && set != nil {
		set[el] = true
	} else {
		delete(set, el)
	}
}

// isOpaque reports whether a [style.Reach] says too little of el and what is below it.
func isOpaque(el *dom.Node) bool {
	return el.Shadow() != nil || el.Tag == atom.Slot || strings.Contains(dom.Lower(el.Attr("style")), "inherit")
}
