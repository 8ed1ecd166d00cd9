package style

import (
	"slices"

	"github.com/hesod/hesod/engine/css"
	"github.com/hesod/hesod/engine/selector"
)

// application is a tree's sheets at one depth: its rule sets that are not empty, each imported one before its importer.
type application struct {
	// sets has a run for each source, which says whether that is entangled: it has imports, or
	// was the first to name a layer. The effect of such a source cannot be taken back.
	sets runs[bool, *appliedSet]
	// edits are those of the sources.
	edits
	router selector.Router[*rule, placedSet]
	top    *layer
	// entangled counts the sources up to the last that is.
	entangled               int
	imports, importsArrived int
}

type appliedSet = selector.Stop[*rule, placedSet]

// placedSet is a rule set, and where it and the layers that it mentions stand in one tree.
type placedSet struct {
	*ruleSet
	layers []*layer
	rank   int
}

// update takes in the sources that have changed.
func (a *application) update(s *Styles, sources []source, d depth) {
	f := flattener{application: a, styles: s, depth: d}
	if a.top == nil || a.importsArrived != s.importsArrived || !f.canSplice(sources) {
		*a = application{top: &layer{total: new(int)}, importsArrived: s.importsArrived}
	}
	first, end, added := a.head, a.sets.keys.Len()-a.tail, sources[a.head:len(sources)-a.tail]
	if first < a.entangled {
		a.entangled += len(added) - (end - first)
	}
	for i, source := range added {
		before, layers := len(f.fresh.items), *a.top.total
		f.hasHead = false
		f.add(source, a.top)
		entangled := f.hasHead || *a.top.total != layers
		if f.fresh.endRun(entangled, before); entangled {
			a.entangled = first + i + 1
		}
	}
	if slices.Contains(f.fresh.keys, true) {
		a.top.number(0)
	}
	start, stop := a.sets.bounds(first, end)
	for _, set := range a.sets.items.Items()[start:stop] {
		a.router.Remove(set)
	}
	a.sets.replace(first, end, f.fresh)
	a.rank(start, start+len(f.fresh.items))
	a.edits = edits{}
}

// rank numbers the new sets from start to stop, and again those on the side that has fewer.
func (a *application) rank(start, stop int) {
	sets := a.sets.items.Items()
	if start >= len(sets)-stop {
		for i := max(start, 1); i < len(sets); i++ {
			sets[i].Value.rank = sets[i-1].Value.rank + 1
		}
		return
	}
	for i := stop - 1; i >= 0; i-- {
		sets[i].Value.rank = sets[i+1].Value.rank - 1
	}
}

// flattener puts imported sheets before those that import them.
type flattener struct {
	*application
	styles *Styles
	depth  depth
	fresh  batch[bool, *appliedSet]
	// open lists the URLs being imported, to break cycles.
	open []string
	// hasHead says that the source starts with a statement, such as @import.
	hasHead bool
}

// canSplice reports whether the edits leave every entangled source as it was, and put none before one.
func (f *flattener) canSplice(sources []source) bool {
	if f.head >= f.entangled {
		return true
	}
	mayEntangle := func(from source) bool {
		for range from.sheet.head() {
			return true
		}
		return len(from.sheet.compiled[f.depth]().layers) > 1
	}
	return !slices.Contains(f.sets.keys.Items()[f.head:f.sets.keys.Len()-f.tail], true) &&
		!slices.ContainsFunc(sources[f.head:len(sources)-f.tail], mayEntangle)
}

func (f *flattener) add(from source, into *layer) {
	if f.importsArrived > 0 {
		f.addImports(from, into)
	}
	set := from.sheet.compiled[f.depth]()
	if layers := into.declareAll(set.layers); !set.index.Empty() || len(set.keyframes) > 0 {
		applied := &appliedSet{Index: &set.index, Value: placedSet{ruleSet: set, layers: layers}}
		f.fresh.items = append(f.fresh.items, applied)
		f.router.Add(applied)
	}
}

func (f *flattener) addImports(from source, into *layer) {
	for item := range from.sheet.head() {
		f.hasHead = true
		if item.Name == "layer" {
			for _, name := range css.Split(item.Prelude) {
				into.declare(name)
			}
		}
		rule, url := f.styles.resolveImport(item, from.url)
		if url == nil {
			continue
		}
		target, key := into, url.WithoutFragment()
		if rule.Layered {
			target = into.declare(rule.Layer)
		}
		if imported := f.styles.imported[key]; imported != nil && f.imports < maxImports && !slices.Contains(f.open, key) {
			f.imports++
			f.open = append(f.open, key)
			f.add(source{imported, url}, target)
			f.open = f.open[:len(f.open)-1]
		}
	}
}
