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
	box := s.boxes[el]
	if box == nil {
		box = &Box{}
		s.ChildBox(box, s.parentBox(el), el)
		if el.Parent.ShadowRoot() != nil && el.AssignedSlot() == nil {
			box.Rendered = false
		}
		s.boxes[el] = box
	}
	return box
}

func (s *Styles) parentBox(el *dom.Node) *Box {
	if parent := styleParent(el); parent != nil {
		return s.Box(parent)
	}
	return &initialBox
}

// ChildBox computes into box that of el, a child in the flat tree of parent's
// element. It is [Styles.Box] for a walk that starts from one, and keeps nothing.
func (s *Styles) ChildBox(box, parent *Box, el *dom.Node) {
	*box = initialBox
	box.Element, box.scope = el, parent.scope
	if el.Parent != parent.Element {
		box.scope = s.scopeOf(el.Root())
	}
	box.Visibility, box.WhiteSpaceCollapse = parent.Visibility, parent.WhiteSpaceCollapse
	box.TextTransform, box.TextSecurity = parent.TextTransform, parent.TextSecurity
	box.applyDefaults()

	s.scratch, box.filter = s.collect(s.scratch[:0], el, box.scope, parent.filter, boxOnly)
	if matches := s.scratch; len(matches) > 0 {
		s.scratch = nil // a variable makes this function run again before the matches are used
		s.applyMatches(box, parent, matches)
		s.scratch = matches
	}
	box.adjust(parent)
	box.Replaced, box.shows = s.contentOf(box, parent)
	box.Rendered = box.Display != "none" && parent.Shows(el) && (!s.Scripting || el.Tag != atom.Noscript)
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
