package style

import (
	"slices"

	"github.com/hesod/hesod/engine/css"
	"github.com/hesod/hesod/engine/selector"
)

// application is a tree's sheets at one depth: its rule sets that are not empty, each imported one before its importer.
type application struct {
	sets   []appliedSet
	router selector.Router[*rule]
	top    *layer
	// ends has, for each source so far, how many sets there are up to the last of its own.
	ends []int
	// entangled counts the sources up to the last with layers or imports, whose effect cannot be taken back.
	entangled               int
	imports, importsArrived int
}

// appliedSet is a rule set and the layers that its mentions stand for in one tree.
type appliedSet struct {
	*ruleSet
	layers []*layer
}

// keep forgets at least the sources after the first few.
func (a *application) keep(sources int) {
	switch {
	case sources >= len(a.ends):
	case sources == 0 || sources < a.entangled:
		*a = application{}
	default:
		a.ends, a.sets = a.ends[:sources], a.sets[:a.ends[sources-1]]
		a.router.Keep(len(a.sets))
	}
}

// extend takes in those of sources that it does not hold yet.
func (a *application) extend(s *Styles, sources []source, d depth) {
	if a.top == nil || a.importsArrived != s.importsArrived {
		*a = application{top: &layer{}, importsArrived: s.importsArrived}
	}
	f, entangled := flattener{application: a, styles: s, depth: d}, a.entangled
	for _, source := range sources[len(a.ends):] {
		f.add(source, a.top)
		a.ends = append(a.ends, len(a.sets))
	}
	if a.entangled != entangled {
		a.top.number(0)
	}
}

// flattener puts imported sheets before those that import them.
type flattener struct {
	*application
	styles *Styles
	depth  depth
	// open lists the URLs being imported, to break cycles.
	open []string
}

func (f *flattener) add(from source, into *layer) {
	if f.importsArrived > 0 {
		f.addImports(from, into)
	}
	set := from.sheet.compiled[f.depth]()
	if len(set.layers) > 1 {
		f.entangled = len(f.ends) + 1
	}
	if layers := into.declareAll(set.layers); !set.index.Empty() || len(set.keyframes) > 0 {
		f.sets = append(f.sets, appliedSet{set, layers})
		f.router.Add(&set.index)
	}
}

func (f *flattener) addImports(from source, into *layer) {
	for item := range from.sheet.head() {
		f.entangled = len(f.ends) + 1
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
