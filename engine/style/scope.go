package style

import (
	"slices"

	"github.com/hesod/hesod/engine/dom"
	"github.com/hesod/hesod/engine/selector"
	"github.com/hesod/hesod/internal/deque"
	"github.com/hesod/hesod/internal/weburl"
)

// scope is the style of one tree: the document's or a shadow root's.
//
// Pages add and remove their sheets and rules one at a time.
// So a change keeps all that was made of the sheets before it and after it.
type scope struct {
	root *dom.Node
	// adopted is nil if script has adopted none.
	adopted func() []*Rules

	// styles and generation say what the fields below them are current for.
	styles     *Styles
	generation uint64
	owners     *dom.ElementList
	// sources has a run for each owner as they were last read, and then one for the adopted sheets.
	sources runs[*dom.Node, source]
	// unsettled lists the owners that have joined, left or changed since, and near is where the last of such was.
	unsettled []*dom.Node
	near      int
	// stale says that all of them may have, and adoptedStale that the adopted sheets may have.
	stale, adoptedStale bool
	// listedBy last asked for the owners, and listed says how many from the first are as they were then.
	listedBy any
	listed   int

	// applied is nil at a depth until there is a sheet and a question.
	applied [depths]*application
	matcher selector.Matcher
}

// Owners says how many of a tree's style and link elements, from the first, are as
// they were when the same caller last asked, and lists the rest until the tree changes.
func (s *Styles) Owners(root *dom.Node, caller any) (same int, rest []*dom.Node) {
	s.refresh()
	sc := s.scopeOf(root)
	if sc.listedBy == caller {
		same = sc.listed
	}
	sc.listedBy, sc.listed = caller, len(sc.settled())
	return same, sc.settled()[same:]
}

// source is a sheet and the URL that its imports are relative to.
type source struct {
	sheet *sheet
	url   *weburl.URL
}

var (
	scopes dom.Slot[scope]
	// everSettled marks an owner that has been read, so that a new one is not looked for among those.
	everSettled dom.Slot[struct{}]
)

// scopeOf gives the scope of the tree at root, brought up to date.
func (s *Styles) scopeOf(root *dom.Node) *scope {
	sc := scopes.Ensure(root)
	if sc.styles != s {
		*sc = scope{root: root, adopted: sc.adopted, styles: s, stale: true, adoptedStale: true, owners: root.LiveElements("", isOwner)}
		sc.sources.replace(0, 0, batch[*dom.Node, source]{keys: []*dom.Node{nil}, sizes: []int{0}})
	}
	sc.update()
	return sc
}

func (sc *scope) update() {
	if now := sc.styles.generation; sc.generation != now {
		sc.generation, sc.matcher = now, selector.Matcher{Host: sc.root.Host()}
		if sc.stale || len(sc.unsettled) > 0 {
			sc.readOwners()
		}
		if sc.adoptedStale && sc.adopted != nil {
			sc.readAdopted()
		}
	}
}

// settled lists the owners as they were last read.
func (sc *scope) settled() []*dom.Node { return sc.sources.keys.Items()[:sc.sources.keys.Len()-1] }

// unsettle notes that an owner has joined, left or changed.
func (sc *scope) unsettle(el *dom.Node) {
	const mostLookedFor = 16
	switch {
	case sc.stale || slices.Contains(sc.unsettled, el):
	case len(sc.unsettled) == mostLookedFor:
		sc.stale, sc.unsettled = true, nil
	default:
		sc.unsettled = append(sc.unsettled, el)
	}
}

func (sc *scope) readOwners() {
	was, now := sc.settled(), sc.owners.Nodes()
	changed := sc.changedOwners(was, now)
	if sc.stale, sc.unsettled = false, nil; !changed.made {
		return
	}
	fresh := batch[*dom.Node, source]{items: sc.styles.spareSources}
	for _, el := range now[changed.head : len(now)-changed.tail] {
		before := len(fresh.items)
		if applies(el) {
			fresh.items = ownerOf(el).appendSources(fresh.items)
		}
		fresh.endRun(el, before)
		everSettled.Ensure(el)
	}
	sc.listed = min(sc.listed, changed.head)
	sc.replace(changed.head, len(was)-changed.tail, fresh)
}

// changedOwners finds the part of the two lists that holds the unsettled.
func (sc *scope) changedOwners(was, now []*dom.Node) (changed edits) {
	found := func(el *dom.Node, among []*dom.Node) bool {
		i := deque.IndexNear(among, el, sc.near)
		if i >= 0 {
			sc.near = i
			changed.note(i, len(among)-1-i)
		}
		return i >= 0
	}
	count := len(was)
	for _, el := range sc.unsettled {
		if everSettled.Get(el) != nil && found(el, was) {
			count--
		}
		if el.Root() == sc.root && found(el, now) {
			count++
		}
	}
	// The count is off if script has run in the middle of a change that is yet to be heard of.
	if sc.stale || count != len(now) {
		changed.note(0, 0)
	}
	return changed
}

func (sc *scope) readAdopted() {
	fresh := batch[*dom.Node, source]{items: sc.styles.spareSources}
	for _, rules := range sc.adopted() {
		for _, sheet := range rules.parsed() {
			fresh.items = append(fresh.items, source{sheet: sheet})
		}
	}
	fresh.endRun(nil, 0)
	sc.adoptedStale = false
	sc.replace(len(sc.settled()), len(sc.settled())+1, fresh)
}

// replace puts fresh runs in the place of those from first to end, and has what differs applied again.
func (sc *scope) replace(first, end int, fresh batch[*dom.Node, source]) {
	if changed := sc.sources.replace(first, end, fresh); changed.made {
		for _, a := range sc.applied {
			if a != nil {
				a.note(changed.head, changed.tail)
			}
		}
	}
	clear(fresh.items)
	sc.styles.spareSources = fresh.items[:0]
}

// sets gives the rule sets that apply in the tree, in the order of the cascade.
func (sc *scope) sets(d depth) []*appliedSet {
	if sc.applied[d] == nil {
		if sc.sources.items.Len() == 0 {
			return nil
		}
		sc.applied[d] = &application{edits: edits{made: true}}
	}
	a := sc.applied[d]
	if a.made || a.importsArrived != sc.styles.importsArrived {
		a.update(sc.styles, sc.sources.items.Items(), d)
	}
	return a.sets.items.Items()
}
