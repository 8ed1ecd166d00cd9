// Package selector matches Selectors Level 4 against the live tree. Scripts,
// style sheets and locators all use it, so they cannot disagree.
//
// [Parse] gives an immutable [List], whose methods answer the DOM's queries.
// A cascade instead puts its rules' selectors in an [Index], and asks that for
// the few that match an element.
//
// Matching goes from right to left. A failure says how far it reaches, so no
// ancestor is tried twice, and a [Matcher] remembers what it has learned about
// sibling positions and nested selectors.
package selector

import (
	"strings"

	"github.com/hesod/hesod/engine/dom"
	"github.com/hesod/hesod/internal/lru"
)

// List is a comma-separated list of selectors.
type List struct {
	selectors []*complexSelector
	// costly says that a match looks at other elements or lists, and is worth remembering.
	costly bool
}

// complexSelector is a chain of compounds, the subject first.
type complexSelector struct {
	compounds   []compound
	specificity Specificity
	// pseudoElement is the name of the one that the selector ends in, if any.
	pseudoElement string
	slotted       *List
	parts         []string
}

// compound is what one element must satisfy, and how it stands to the compound on its left.
type compound struct {
	tests      []test
	combinator combinator
}

type combinator byte

const (
	descendant   combinator = ' '
	child        combinator = '>'
	nextSibling  combinator = '+'
	laterSibling combinator = '~'
)

type testKind uint8

const (
	byTag testKind = iota
	byID
	byClass
	byAttribute
	byPredicate
	byPosition
	byIs
	byNot
	byHas
	byScope
	byHost
	byHostContext
)

// test is one simple selector.
type test struct {
	kind testKind
	// reach is that of the predicate.
	reach reach
	// name is a tag, id or class as written; lower is the same in lower case.
	name, lower string
	attribute   *attributeTest
	position    *position
	predicate   func(*dom.Node) bool
	list        *List
}

// Specificity orders selectors: ids, then classes, then tags, in ten bits each.
type Specificity uint32

const (
	tagWeight   Specificity = 1
	classWeight Specificity = 1 << 10
	idWeight    Specificity = 1 << 20
)

// plus adds without letting one count spill into the next.
func (s Specificity) plus(other Specificity) (sum Specificity) {
	const most = 1<<10 - 1
	for shift := 0; shift < 30; shift += 10 {
		sum |= min(s>>shift&most+other>>shift&most, most) << shift
	}
	return sum
}

func (l *List) specificity() (highest Specificity) {
	if l != nil {
		for _, s := range l.selectors {
			highest = max(highest, s.specificity)
		}
	}
	return highest
}

const (
	cachedSourceBytes = 256 << 10
	entryOverhead     = 32
)

var parsed = lru.New[string, *List](cachedSourceBytes)

// Parse reads a selector list. Its error is a SyntaxError.
func Parse(text string) (*List, error) {
	if list, ok := parsed.Get(text); ok {
		return list, nil
	}
	text = strings.Clone(text) // or the cache could keep a whole page alive
	list := ParseRule(strings.ReplaceAll(text, "\x00", "\uFFFD"), nil, nil)
	if list == nil {
		return nil, dom.Throw("SyntaxError", "'%s' is not a valid selector.", text)
	}
	parsed.Put(text, list, len(text)+entryOverhead)
	return list, nil
}

func (c *compound) find(kind testKind) *test {
	for i := range c.tests {
		if c.tests[i].kind == kind {
			return &c.tests[i]
		}
	}
	return nil
}
