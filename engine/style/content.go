package style

import (
	"golang.org/x/net/html/atom"

	"github.com/hesod/hesod/engine/dom"
	"github.com/hesod/hesod/engine/selector"
)

// content says which of an element's children are rendered.
type content uint8

const (
	allChildren content = iota
	noChildren
	onlyElements
	onlySummary
	onlyFirstElement
)

// Shows reports whether the box's element is rendered and leaves room for this
// child. A closed details element does not, nor a video for its fallback.
func (b *Box) Shows(child *dom.Node) bool {
	switch {
	case !b.Rendered || b.shows == noChildren:
		return false
	case b.shows == onlySummary:
		return child.Tag == atom.Summary && child == b.Element.FirstChildOf(atom.Summary)
	case b.shows == onlyFirstElement:
		return child.IsElement() && selector.IsFirstChild(child)
	}
	return b.shows == allChildren || child.IsElement()
}

func (s *Styles) contentOf(b, parent *Box) (replaced bool, shows content) {
	el := b.Element
	switch el.Tag {
	case atom.Img, atom.Input, atom.Textarea, atom.Video, atom.Audio, atom.Iframe, atom.Embed, atom.Meter, atom.Progress, atom.Frame:
		return true, noChildren
	case atom.Canvas:
		if s.Scripting {
			return true, noChildren
		}
	case atom.Select:
		return true, onlyElements
	case atom.Button, atom.Fieldset:
		replaced = true
	case atom.Details:
		if !el.HasAttr("open") {
			shows = onlySummary
		}
	case 0:
		replaced, shows = foreignContent(el, parent)
	}
	if b.SkipsContent() {
		shows = noChildren
	}
	return replaced, shows
}

// SkipsContent reports whether content-visibility hides what is inside the box.
func (b *Box) SkipsContent() bool {
	return b.ContentVisibility == "hidden" && b.Display != "inline" && b.Display != "contents"
}

func foreignContent(el *dom.Node, parent *Box) (replaced bool, shows content) {
	switch el.NS {
	case dom.SVG:
		switch el.Name {
		case "text", "foreignObject":
			return false, allChildren
		case "tspan", "textPath", "a":
			return false, parent.shows
		case "title", "desc", "metadata", "style", "script":
			return false, noChildren
		}
		return el.Name == "svg", onlyElements
	case dom.MathML:
		switch el.Name {
		case "mi", "mo", "mn", "ms", "mtext", "mtd":
			return false, allChildren
		case "semantics", "maction":
			return false, onlyFirstElement
		}
		return false, onlyElements
	}
	return false, allChildren
}
