package style

import (
	"slices"
	"strings"
	"sync"

	"golang.org/x/net/html/atom"

	"github.com/hesod/hesod/engine/css"
	"github.com/hesod/hesod/engine/dom"
	"github.com/hesod/hesod/engine/forms"
	"github.com/hesod/hesod/engine/selector"
)

// Box is the part of an element's computed style that decides whether and how
// its text is shown. Its strings are CSS keywords.
type Box struct {
	Element *dom.Node
	// Rendered is what [Styles.Rendered] reports.
	Rendered bool
	// Replaced says that the element is drawn as one piece, whatever its display.
	Replaced bool
	// OutOfFlow says that the element floats or is positioned, so the line that it is in goes on around it.
	OutOfFlow bool
	// blockifies says that children are the items of a flex, grid or math container.
	blockifies bool
	shows      content

	Display, Visibility, WhiteSpaceCollapse, TextTransform string
	Float, Position, ContentVisibility, TextSecurity       string

	scope  *scope
	filter selector.Filter
}

var boxProperties = [...]string{
	"display", "visibility", "white-space-collapse", "text-transform",
	"float", "position", "content-visibility", "-webkit-text-security",
}

// fields are in the order of boxProperties.
func (b *Box) fields() [len(boxProperties)]*string {
	return [...]*string{
		&b.Display, &b.Visibility, &b.WhiteSpaceCollapse, &b.TextTransform,
		&b.Float, &b.Position, &b.ContentVisibility, &b.TextSecurity,
	}
}

func affectsBox(property string) bool {
	return property == "white-space" || property == "all" || slices.Contains(boxProperties[:], property)
}

var boxDefinitions = sync.OnceValue(func() (definitions [len(boxProperties)]*css.Definition) {
	for i, property := range boxProperties {
		definitions[i] = css.Define(property)
	}
	return definitions
})

// initialBox is the parent of the root element.
var initialBox = Box{
	Rendered: true, blockifies: true,
	Display: "inline", Visibility: "visible", WhiteSpaceCollapse: "collapse", TextTransform: "none",
	Float: "none", Position: "static", ContentVisibility: "visible", TextSecurity: "none",
}

// Box gives el's box, which the caller must not change. That of anything but a connected element is empty.
func (s *Styles) Box(el *dom.Node) *Box {
	if !el.IsElement() || !el.Connected() {
		return &Box{}
	}
	s.refresh()
	return s.boxOf(s.knownOf(el))
}

// boxOf takes nil for the parent of the root.
func (s *Styles) boxOf(k *known) *Box {
	if k == nil {
		return &initialBox
	}
	if k.box == nil {
		box := &Box{}
		s.markFleeting(k, s.fillBox(box, s.boxOf(k.parent), k.el, k.scope))
		if k.el.Parent.ShadowRoot() != nil && k.el.AssignedSlot() == nil {
			box.Rendered = false
		}
		k.box = box
	}
	return k.box
}

// ChildBox computes into box that of el, a child in the flat tree of parent's
// element. It is [Styles.Box] for a walk that starts from one, and keeps nothing.
func (s *Styles) ChildBox(box, parent *Box, el *dom.Node) {
	sc := parent.scope
	if el.Parent != parent.Element {
		sc = s.scopeOf(el.Root())
	}
	s.fillBox(box, parent, el, sc)
}

// fillBox reports whether the selectors that it tried have roamed.
func (s *Styles) fillBox(box, parent *Box, el *dom.Node, sc *scope) (roamed bool) {
	*box = initialBox
	box.Element, box.scope = el, sc
	box.Visibility, box.WhiteSpaceCollapse = parent.Visibility, parent.WhiteSpaceCollapse
	box.TextTransform, box.TextSecurity = parent.TextTransform, parent.TextSecurity
	box.applyDefaults()

	s.scratch, box.filter = s.collect(s.scratch[:0], el, box.scope, parent.filter, boxOnly)
	roamed = sc.matcher.Roamed
	if matches := s.scratch; len(matches) > 0 {
		s.scratch = nil // a variable makes this function run again before the matches are used
		s.applyMatches(box, parent, matches)
		s.scratch = matches
	}
	box.adjust(parent)
	box.Replaced, box.shows = s.contentOf(box, parent)
	box.Rendered = box.Display != "none" && parent.Shows(el) && (!s.Scripting || el.Tag != atom.Noscript)
	return roamed
}

func (s *Styles) applyMatches(box, parent *Box, matches []match) {
	fields := box.fields()
	for i, definition := range boxDefinitions() {
		switch value := s.specified(box.Element, matches, boxProperties[i], definition); {
		case value == "":
		case inherits(value, definition):
			*fields[i] = *parent.fields()[i]
		case isInitial(value):
			*fields[i] = definition.Initial
		default:
			*fields[i] = value
		}
	}
}

// adjust settles display, which also depends on position, float and the parent.
func (b *Box) adjust(parent *Box) {
	if el := b.Element; el.Tag == atom.Input && forms.Is(el, "hidden") || el.Tag == atom.Audio && !el.HasAttr("controls") {
		b.Display = "none"
	}
	positioned := b.Position == "absolute" || b.Position == "fixed"
	b.OutOfFlow = positioned || b.Float != "none" && !parent.blockifies
	if b.OutOfFlow || parent.blockifies {
		b.Display = blockified(b.Display)
	}
	switch b.Display {
	case "contents":
		b.blockifies, b.OutOfFlow = parent.blockifies, false
	case "flex", "inline-flex", "grid", "inline-grid", "math", "block math":
		b.blockifies = true
	default:
		b.blockifies = false
	}
}

func blockified(display string) string {
	switch display {
	case "inline", "inline-block", "ruby", "ruby-text":
		return "block"
	case "-webkit-inline-box":
		return "-webkit-box"
	case "math":
		return "block math"
	}
	if strings.HasPrefix(display, "table-") {
		return "block"
	}
	return strings.TrimPrefix(display, "inline-")
}
