package animation

import (
	"math"
	"slices"
	"strings"

	"golang.org/x/net/html/atom"

	"github.com/hesod/hesod/engine/css"
	"github.com/hesod/hesod/engine/dom"
	"github.com/hesod/hesod/engine/style"
)

// fromCSS holds the animations and transitions that CSS gave an element.
var fromCSS dom.Slot[[]*Animation]

func (t *Timeline) disconnected(el *dom.Node) {
	cancelAll(el)
	delete(t.census.unsure, el)
	delete(t.census.transitioning, el)
}

func cancelAll(el *dom.Node) { cancelWhere(el, func(*Animation) bool { return true }) }

func cancelWhere(el *dom.Node, unwanted func(*Animation) bool) {
	if list := fromCSS.Get(el); list != nil {
		*list = slices.DeleteFunc(*list, func(a *Animation) bool {
			drop := unwanted(a)
			if drop && a.PlayState() != Finished {
				a.Cancel()
			} else if drop {
				a.Effect.Fill = ""
			}
			return drop
		})
	}
}

func (t *Timeline) startFromCSS(el *dom.Node, kind, name string, timing Timing) *Animation {
	a := t.New(&Effect{Target: el, Timing: timing})
	a.Kind, a.Name = kind, name
	list := fromCSS.Ensure(el)
	*list = append(*list, a)
	file(t.census.unsure, el, true)
	a.place(0, true)
	a.update()
	return a
}

// Restyle starts and cancels what the changes to the tree call for. A browser
// does so at each rendering, and whenever script measures something.
func (t *Timeline) Restyle() {
	if t == nil {
		return
	}
	t.age()
	c := t.changes
	t.changes = changes{frame: c.frame, styled: true}
	defer t.showTransitions()
	c.searchAll = c.searchAll || slices.ContainsFunc(c.sheets, func(sheet *dom.Node) bool { return strings.Contains(style.Of(t.doc).Source(sheet), "animation") })
	if len(c.roots) == 0 && !c.searchAll {
		return
	}
	s := search{Timeline: t, changes: c, styles: style.Of(t.doc), seen: map[*dom.Node]bool{}, examined: map[*dom.Node]bool{}}
	if t.census.unsure != nil && t.census.era != s.styles.Era() {
		t.census.drop()
	}
	for _, root := range c.roots {
		if root.Connected() && root.Doc == t.doc {
			s.below(root)
		}
	}
	if root := t.doc.DocumentElement(); c.searchAll && root != nil {
		s.visit(root, true)
	}
	s.startTransitions()
}

// search is one walk over what has changed.
type search struct {
	*Timeline
	changes changes
	styles  *style.Styles
	// seen has the elements that were searched with all below them, and examined those that were alone.
	seen, examined map[*dom.Node]bool
	// candidates have transitions, and were there before the changes.
	candidates []*candidate
	routes     routes
}

// below searches an element that is new or has changed, and what that may reach.
func (s *search) below(root *dom.Node) {
	isNew := s.isNew(root)
	former, changed := s.changes.former[root]
	switch {
	case !changed || isNew || !hasManyBelow(root):
		s.visit(root, isNew)
	// A loop that sets a list's height and then measures must not search all its rows each time.
	case s.styles.Contained(root, former):
		if !s.seen[root] {
			s.examined[root] = true
			s.examine(root, false)
		}
	case !s.takeRoute(root):
		before := len(s.seen)
		s.visit(root, false)
		s.census.searched += len(s.seen) - before
	}
}

func (s *search) isNew(el *dom.Node) bool {
	for el != nil && !s.changes.inserted[el] {
		el = el.ParentOrHost()
	}
	return el != nil
}

func (s *search) visit(el *dom.Node, isNew bool) {
	isNew = isNew || s.changes.inserted[el]
	if s.seen[el] {
		return
	}
	s.seen[el] = true
	if !s.examined[el] {
		s.examine(el, isNew)
	}
	if el.Tag == atom.Style && el.FirstChild != el.LastChild && el.ChildElements().Len() == 0 {
		return // it may have a text node for each of thousands of rules
	}
	for child := range el.FlatChildren() {
		if child.IsElement() {
			s.visit(child, isNew)
		}
	}
}

func (s *search) examine(el *dom.Node, isNew bool) {
	if !s.listening && isNew && s.census.unsure == nil {
		return
	}
	motion := s.styles.Motion(el)
	if s.listening || !isNew {
		if s.listening && motion.Animates || fromCSS.Get(el) != nil {
			s.syncAnimations(el)
		}
		if motion.Transitions && !isNew && s.styles.Rendered(el) {
			s.candidates = append(s.candidates, &candidate{el: el})
		}
	}
	if s.census.unsure != nil {
		s.count(el, motion)
	}
}

func hasManyBelow(el *dom.Node) bool {
	const many = 256
	count := 0
	for n := el; n != nil && count <= many; n = n.Next(el) {
		count++
	}
	return count > many
}

// item is one entry of a property whose value is a list, which repeats if it is short.
func (s *search) item(el *dom.Node, property string, i int) string {
	items := css.Split(s.styles.Value(el, property))
	if len(items) == 0 {
		return ""
	}
	return dom.TrimSpace(items[i%len(items)])
}

func (s *search) timing(el *dom.Node, kind string, i int) Timing {
	millis := func(property string) float64 {
		seconds, _, _ := css.Dimension(s.item(el, kind+property, i))
		return math.Round(seconds*1e6) / 1e3
	}
	return Timing{Delay: millis("-delay"), Duration: max(0, millis("-duration")), Iterations: 1, Direction: "normal", Easing: "linear"}
}

func (s *search) syncAnimations(el *dom.Node) {
	if !s.styles.Rendered(el) {
		cancelAll(el)
		return
	}
	names := css.Split(s.styles.Value(el, "animation-name"))
	for i := range names {
		names[i] = dom.TrimSpace(names[i])
	}
	cancelWhere(el, func(a *Animation) bool { return a.Kind == "animation" && !slices.Contains(names, a.Name) })
	for i, name := range names {
		if s.listening && name != "none" && s.styles.HasKeyframes(el, name) {
			s.syncAnimation(el, name, i)
		}
	}
}

func (s *search) syncAnimation(el *dom.Node, name string, i int) {
	timing := s.timing(el, "animation", i)
	timing.Fill, timing.Direction = s.item(el, "animation-fill-mode", i), s.item(el, "animation-direction", i)
	if count := s.item(el, "animation-iteration-count", i); count == "infinite" {
		timing.Iterations = math.Inf(1)
	} else if number, _, ok := css.Dimension(count); ok {
		timing.Iterations = max(0, number)
	}
	list := *fromCSS.Ensure(el)
	var a *Animation
	if at := slices.IndexFunc(list, func(a *Animation) bool { return a.Kind == "animation" && a.Name == name }); at >= 0 {
		a = list[at]
	} else {
		a = s.startFromCSS(el, "animation", name, timing)
	}
	a.Effect.Timing = timing
	if paused := s.item(el, "animation-play-state", i) == "paused"; paused != a.pausedByCSS {
		a.pausedByCSS = paused
		a.place(a.CurrentTime(), !paused)
	}
	a.update()
}
