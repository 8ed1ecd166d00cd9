package style

import (
	"github.com/hesod/hesod/engine/dom"
	"github.com/hesod/hesod/engine/selector"
	"github.com/hesod/hesod/internal/weburl"
)

// scope is the style of one tree: the document's or a shadow root's.
//
// Pages add their sheets and rules one at a time, and nearly always near the end.
// So a change keeps all that was made of the sheets before it.
type scope struct {
	root *dom.Node
	// adopted is nil if script has adopted none.
	adopted func() []*Rules

	// styles and generation say what the fields below them are current for.
	styles     *Styles
	generation uint64
	// stale says that the sources may have changed, but for those of the owners that are still settled.
	stale   bool
	owners  *dom.ElementList
	settled []settledOwner
	sources []source
	applied [depths]application
	matcher selector.Matcher
}

// settledOwner is a style or link element, and how many sources there are up to the last of its own.
type settledOwner struct {
	el  *dom.Node
	end int
	// edition is new whenever it or an owner before it has changed.
	edition *edition
}

type edition struct{ _ byte }

// OwnersSeen is what [Styles.Owners] last told one caller. The zero value has seen none.
type OwnersSeen struct{ editions []*edition }

// Owners says how many of a tree's style and link elements, from the first, are as they were seen, and lists the rest.
func (s *Styles) Owners(root *dom.Node, seen *OwnersSeen) (same int, rest []*dom.Node) {
	s.refresh()
	settled := s.scopeOf(root).settled
	same = min(len(settled), len(seen.editions))
	for same > 0 && seen.editions[same-1] != settled[same-1].edition {
		same--
	}
	seen.editions = seen.editions[:same]
	for _, o := range settled[same:] {
		rest, seen.editions = append(rest, o.el), append(seen.editions, o.edition)
	}
	return same, rest
}

// source is a sheet and the URL that its imports are relative to.
type source struct {
	sheet *sheet
	url   *weburl.URL
}

var scopes dom.Slot[scope]

// scopeOf gives the scope of the tree at root, brought up to date.
func (s *Styles) scopeOf(root *dom.Node) *scope {
	sc := scopes.Ensure(root)
	if sc.styles != s {
		*sc = scope{root: root, adopted: sc.adopted, styles: s, stale: true, owners: root.LiveElements("", isOwner)}
	}
	sc.update()
	return sc
}

func (sc *scope) update() {
	if now := sc.styles.generation; sc.generation != now {
		sc.generation, sc.matcher = now, selector.Matcher{Host: sc.root.Host()}
		if sc.stale {
			sc.readSources()
		}
	}
}

// unsettle notes that an owner has changed or left.
func (sc *scope) unsettle(el *dom.Node) {
	if o := owners.Get(el); o != nil && o.place < len(sc.settled) && sc.settled[o.place].el == el {
		sc.settled = sc.settled[:o.place]
	}
	sc.stale = true
}

func (sc *scope) readSources() {
	count, kept := sc.owners.Len(), 0
	// An owner that has come in moves all those after it.
	for last := len(sc.settled) - 1; last >= 0; last-- {
		if last < count && sc.owners.At(last) == sc.settled[last].el {
			kept = sc.settled[last].end
			break
		}
		sc.settled = sc.settled[:last]
	}
	var fresh []source
	now := &edition{}
	for place := len(sc.settled); place < count; place++ {
		el := sc.owners.At(place)
		if applies(el) {
			fresh = ownerOf(el).appendSources(fresh)
		}
		owners.Ensure(el).place, sc.settled = place, append(sc.settled, settledOwner{el, kept + len(fresh), now})
	}
	if sc.adopted != nil {
		for _, rules := range sc.adopted() {
			for _, sheet := range rules.parsed() {
				fresh = append(fresh, source{sheet: sheet})
			}
		}
	}
	for len(fresh) > 0 && kept < len(sc.sources) && fresh[0] == sc.sources[kept] {
		kept, fresh = kept+1, fresh[1:]
	}
	sc.sources, sc.stale = append(sc.sources[:kept], fresh...), false
	for d := range sc.applied {
		sc.applied[d].keep(kept)
	}
}

// sets gives the rule sets that apply in the tree, in the order of the cascade.
func (sc *scope) sets(d depth) []appliedSet {
	a := &sc.applied[d]
	if len(a.ends) < len(sc.sources) || a.importsArrived != sc.styles.importsArrived {
		a.extend(sc.styles, sc.sources, d)
	}
	return a.sets
}
