package style

import (
	"iter"
	"strings"
	"sync"

	"github.com/hesod/hesod/engine/css"
	"github.com/hesod/hesod/engine/dom"
	"github.com/hesod/hesod/engine/selector"
	"github.com/hesod/hesod/internal/lru"
)

// depth says which properties a question is about.
type depth uint8

const (
	boxOnly depth = iota
	motionOnly
	everything
	depths
)

func (d depth) wants(property string) bool {
	if d == motionOnly {
		return strings.Contains(property, "animation") || strings.Contains(property, "transition")
	}
	return d == everything || affectsBox(property)
}

// sheet is a style sheet, compiled for each depth on first use. It never changes.
type sheet struct {
	source   string
	compiled [depths]func() *ruleSet
}

// ruleSet holds the rules of a sheet whose conditions hold.
type ruleSet struct {
	index selector.Index[*rule]
	// layers lists the layers as they are mentioned; the first is the sheet's own.
	layers []layerName
	// keyframes has the names of @keyframes rules, at the depth motionOnly.
	keyframes []string
	// inherits has the properties that a rule sets to inherit, and selectsByStyle says that one tests the style attribute.
	inherits       []string
	selectsByStyle bool
	// mayInherit also has those whose variables fall back to inherit.
	mayInherit []string
	// mentions is made on first use, which few pages come to.
	mentions     selector.Mentions[*rule]
	mentionsOnce sync.Once
}

func (set *ruleSet) mentioned() selector.Mentions[*rule] {
	set.mentionsOnce.Do(func() { set.mentions = set.index.Mentions() })
	return set.mentions
}

type rule struct {
	declarations []css.Declaration
	// layer is a position in the set's layers, and order one among its rules.
	layer, order int
}

const (
	cachedSourceBytes = 8 << 20
	sheetOverhead     = 256
)

var sheets = lru.New[string, *sheet](cachedSourceBytes)

func sheetOf(source string) *sheet {
	if cached, ok := sheets.Get(source); ok {
		return cached
	}
	s := newSheet(strings.Clone(source)) // or the cache would keep the whole page alive
	sheets.Put(s.source, s, len(source)+sheetOverhead)
	return s
}

func newSheet(source string) *sheet {
	s := &sheet{source: source}
	for d := range depths {
		s.compiled[d] = sync.OnceValue(func() *ruleSet {
			c := compiler{depth: d, set: &ruleSet{layers: []layerName{{}}}}
			c.block(css.Rules(s.source), place{})
			return c.set
		})
	}
	return s
}

type compiler struct {
	depth      depth
	set        *ruleSet
	rules      int
	namespaces selector.Namespaces
}

// place is where in a sheet a block is.
type place struct {
	selectors      *lazySelectors
	layer, nesting int
}

// lazySelectors are parsed only if their rule turns out to matter.
type lazySelectors struct {
	text       string
	parent     *lazySelectors
	namespaces selector.Namespaces
	parsed     bool
	list       *selector.List
}

// get gives nil if the selectors, or those that they are nested in, are invalid.
func (l *lazySelectors) get() *selector.List {
	if !l.parsed {
		l.parsed = true
		if l.parent == nil {
			l.list = selector.ParseRule(l.text, nil, l.namespaces)
		} else if parent := l.parent.get(); parent != nil {
			l.list = selector.ParseRule(l.text, parent, l.namespaces)
		}
	}
	return l.list
}

func (c *compiler) block(items iter.Seq[css.Item], at place) {
	if at.nesting++; at.nesting > css.MaxNesting {
		return
	}
	var declarations []css.Declaration
	for item := range items {
		if item.Kind == css.Property {
			declarations = c.depth.appendWanted(declarations, item)
			continue
		}
		c.addRule(declarations, at)
		declarations = nil
		if item.Kind != css.StyleRule {
			c.atRule(item, at)
		} else if c.depth == everything || c.depth.mayWant(item.Body) {
			c.block(css.Items(item.Body), place{&lazySelectors{text: item.Prelude, parent: at.selectors, namespaces: c.namespaces}, at.layer, at.nesting})
		}
	}
	c.addRule(declarations, at)
}

func (d depth) appendWanted(declarations []css.Declaration, item css.Item) []css.Declaration {
	if d.wants(item.Name) {
		if declaration, ok := item.Declaration(); ok {
			return append(declarations, declaration)
		}
	}
	return declarations
}

// mayWant looks through a block without allocating, since most can be skipped.
func (d depth) mayWant(block string) bool {
	for item := range css.Items(block) {
		if item.Kind != css.Property || d.wants(item.Name) {
			return true
		}
	}
	return false
}

func (c *compiler) addRule(declarations []css.Declaration, at place) {
	if len(declarations) > 0 && at.selectors.get() != nil {
		c.rules++
		c.set.noteReach(at.selectors, declarations)
		c.set.index.Add(at.selectors.get(), &rule{declarations, at.layer, c.rules})
	}
}

func (c *compiler) atRule(item css.Item, at place) {
	switch {
	case item.Name == "layer":
		for _, name := range css.Split(item.Prelude) {
			c.set.layers = append(c.set.layers, layerName{at.layer, name})
		}
		at.layer = len(c.set.layers) - 1
	case c.depth == motionOnly && strings.HasSuffix(item.Name, "keyframes"):
		c.set.keyframes = append(c.set.keyframes, unquoted(item.Prelude))
		return
	case item.Name == "namespace":
		c.declareNamespace(item.Prelude)
		return
	case item.Name == "media" && css.MatchMedia(item.Prelude):
	case item.Name == "supports" && Supports(item.Prelude):
	default:
		return
	}
	if at.selectors == nil {
		c.block(css.Rules(item.Body), at)
	} else {
		c.block(css.Items(item.Body), at)
	}
}

func (c *compiler) declareNamespace(prelude string) {
	words := css.Words(prelude)
	if len(words) == 0 || len(words) > 2 {
		return
	}
	if address, ok := css.ParseImport(words[len(words)-1]); ok { // the address is written as an import's is
		if c.namespaces == nil {
			c.namespaces = selector.Namespaces{}
		}
		c.namespaces[strings.Join(words[:len(words)-1], "")] = dom.Namespace(address.URL)
	}
}

// Supports judges a condition as CSS.supports does.
func Supports(condition string) bool {
	return css.SupportsWith(condition, func(text string) bool { return selector.ParseRule(text, nil, nil) != nil })
}

// head yields the @import and @layer statements that a sheet starts with.
func (s *sheet) head() iter.Seq[css.Item] {
	return func(yield func(css.Item) bool) {
		for item := range css.Rules(s.source) {
			if item.Kind != css.AtStatement || !yield(item) {
				return
			}
		}
	}
}
