package animation

import (
	"strings"

	"golang.org/x/net/html/atom"

	"github.com/hesod/hesod/engine/dom"
)

// changes is what has happened to the tree since styles were last settled.
type changes struct {
	// frame is the rendering after which they happened.
	frame int64
	// styled says that styles have been settled once; until then, every element is new.
	styled bool
	// searchAll asks for a search of the whole document for CSS animations.
	searchAll bool
	// sheets lists the style elements that have other text, which asks for that too if it names an animation.
	sheets []*dom.Node
	// roots lists the elements that were inserted, or whose attributes changed.
	roots    []*dom.Node
	inserted map[*dom.Node]bool
	// former has their attributes as they were, from which the style before a transition is computed.
	former map[*dom.Node][]dom.Attr
}

// age forgets the changes of earlier frames, which had no listener to tell.
func (t *Timeline) age() {
	if frame := t.clock.Renderings(); !t.listening && frame != t.frame {
		if len(t.roots) > 0 {
			t.census.drop()
		}
		t.changes = changes{frame: frame, styled: true}
	}
}

func (t *Timeline) note(el *dom.Node) {
	if t.former == nil {
		t.former, t.inserted = map[*dom.Node][]dom.Attr{}, map[*dom.Node]bool{}
	}
	if t.roots = append(t.roots, el); t.listening && len(t.roots) == 1 {
		t.wakeIn(0)
	}
}

func (t *Timeline) childrenChanged(c dom.ChildChange) {
	t.age()
	if !c.Parent.Connected() || !t.styled {
		return
	}
	if host := c.Parent.Host(); host != nil {
		file(t.census.unsure, host, true)
	}
	if c.Parent.Tag == atom.Style && t.listening {
		t.note(c.Parent)
		if len(t.sheets) == 0 || t.sheets[len(t.sheets)-1] != c.Parent {
			t.sheets = append(t.sheets, c.Parent)
		}
	}
	for _, n := range c.Added {
		if n.IsElement() {
			t.note(n)
			t.inserted[n] = true
		}
	}
}

func (t *Timeline) attrChanged(c dom.AttrChange) {
	if name, handler := strings.CutPrefix(c.Name, "on"); handler && IsEventType(name) {
		t.Listen()
	}
	t.age()
	if !c.Element.Connected() || !t.styled || t.inserted[c.Element] {
		return
	}
	if _, noted := t.former[c.Element]; !noted {
		t.note(c.Element)
		t.former[c.Element] = c.Before()
	}
}
