package selector

import (
	"math"
	"strconv"
	"strings"

	"github.com/hesod/hesod/engine/dom"
)

// position is an :nth-* test: the element is number step×n+offset among the siblings that count.
type position struct {
	step, offset    int
	fromEnd, ofType bool
	of              *List
	// ofText is what of was parsed from, unless it may mean something else elsewhere.
	ofText string
}

// narrow is how many siblings are looked at before remembering is cheaper.
const narrow = 24

func (p *parser) nth(name, arguments string) (test, bool) {
	pos := &position{fromEnd: strings.Contains(name, "last"), ofType: strings.HasSuffix(name, "type")}
	formula, _, filtered := strings.Cut(dom.Lower(arguments), "of")
	if filtered {
		text := arguments[len(formula)+len("of"):]
		if pos.of = p.list(text, 0); p.namespaces == nil && !strings.Contains(text, "&") {
			pos.ofText = text
		}
		if pos.of == nil || pos.ofType || strings.TrimRightFunc(formula, dom.IsSpace) == formula {
			return test{}, false
		}
		p.weigh(pos.of.specificity())
	}
	return test{kind: byPosition, position: pos, list: pos.of}, pos.parseFormula(dom.TrimSpace(formula))
}

// parseFormula reads An+B.
func (pos *position) parseFormula(formula string) (ok bool) {
	switch formula {
	case "odd":
		formula = "2n+1"
	case "even":
		formula = "2n"
	}
	step, offset, repeats := strings.Cut(formula, "n")
	if !repeats {
		pos.offset, ok = parseInteger(formula)
		return ok
	}
	if step == "" || step == "+" || step == "-" {
		step += "1"
	}
	if pos.step, ok = parseInteger(step); !ok || offset == "" {
		return ok
	}
	offset = dom.TrimSpace(offset)
	pos.offset, ok = parseInteger(offset[:1] + dom.TrimSpace(offset[1:]))
	return ok && (offset[0] == '+' || offset[0] == '-')
}

// parseInteger clamps a number that is too large, as CSS does.
func parseInteger(text string) (int, bool) {
	n, err := strconv.ParseInt(text, 10, 32)
	return int(n), err == nil || n == math.MaxInt32 || n == math.MinInt32
}

func (m *Matcher) isAt(pos *position, el *dom.Node) bool {
	if !m.counts(pos, el) {
		return false
	}
	distance := m.ordinal(pos, el) - pos.offset
	if pos.step == 0 {
		return distance == 0
	}
	return distance%pos.step == 0 && distance/pos.step >= 0
}

func (m *Matcher) counts(pos *position, el *dom.Node) bool {
	return pos.of == nil || m.matchesNested(pos.of, el)
}

// ordinal is el's place, from 1, among the siblings that count.
func (m *Matcher) ordinal(pos *position, el *dom.Node) int {
	if known, ok := m.ordinals[placed{pos, el}]; ok {
		return known
	}
	if pos.of != nil || pos.ofType {
		return m.countTo(pos, el)
	}
	// A walk asks of each sibling in turn.
	switch last := m.lastPlaced; {
	case last.el == nil || last.position != pos || last.el != sibling(el, false):
		m.lastOrdinal = m.countTo(pos, el)
	case pos.fromEnd:
		m.lastOrdinal--
	default:
		m.lastOrdinal++
	}
	m.lastPlaced = placed{pos, el}
	return m.lastOrdinal
}

func (m *Matcher) countTo(pos *position, el *dom.Node) int {
	ordinal, seen := 1, 0
	for s := sibling(el, pos.fromEnd); s != nil; s = sibling(s, pos.fromEnd) {
		if seen++; seen > narrow {
			return m.ordinalAmongMany(pos, el)
		}
		if (!pos.ofType || typeOf(s) == typeOf(el)) && m.counts(pos, s) {
			ordinal++
		}
	}
	return ordinal
}

// ordinalAmongMany asks the tree, which remembers a position from one change to the next. Only
// a matcher that asks often numbers all the siblings, so that the order of its questions does not matter.
func (m *Matcher) ordinalAmongMany(pos *position, el *dom.Node) int {
	var index, count int
	counted := countedChildren.Value(el.Parent)[pos.ofText]
	switch m.placesAsked++; {
	case m.placesAsked > narrow || pos.of != nil && counted == nil:
		if m.numberChildren(pos, el.Parent) > longSearch && pos.ofText != "" && counted == nil {
			followCounted(pos, el.Parent)
		}
		return m.ordinals[placed{pos, el}]
	case pos.of != nil:
		index, count = counted.IndexOf(el), counted.Len()
	default:
		index, count = el.Place(pos.ofType)
	}
	if pos.fromEnd {
		return count - index
	}
	return index + 1
}

// numberChildren gives how many it has passed.
func (m *Matcher) numberChildren(pos *position, parent *dom.Node) (passed int) {
	if m.ordinals == nil {
		m.ordinals = map[placed]int{}
	}
	first := parent.FirstChild
	if pos.fromEnd {
		first = parent.LastChild
	}
	counts := map[elementType]int{}
	for s := first; s != nil; s = sibling(s, !pos.fromEnd) {
		if passed++; s.IsElement() && m.counts(pos, s) {
			var group elementType
			if pos.ofType {
				group = typeOf(s)
			}
			counts[group]++
			m.ordinals[placed{pos, s}] = counts[group]
		}
	}
	return passed
}

type placed struct {
	position *position
	el       *dom.Node
}

type elementType struct {
	name string
	ns   dom.Namespace
}

func typeOf(el *dom.Node) elementType { return elementType{el.Name, el.NS} }

// sibling is the nearest element after n or before it, or nil.
func sibling(n *dom.Node, after bool) *dom.Node {
	if after {
		return n.NextSibling.ElementOnward()
	}
	return n.PrevSibling.ElementBackward()
}

// IsFirstChild reports whether no element comes before el among its siblings.
func IsFirstChild(el *dom.Node) bool { return sibling(el, false) == nil }

func isLastChild(el *dom.Node) bool   { return sibling(el, true) == nil }
func isFirstOfType(el *dom.Node) bool { return !hasTwin(el, false) }
func isLastOfType(el *dom.Node) bool  { return !hasTwin(el, true) }

func hasTwin(el *dom.Node, after bool) bool {
	s := sibling(el, after)
	for s != nil && typeOf(s) != typeOf(el) {
		s = sibling(s, after)
	}
	return s != nil
}
