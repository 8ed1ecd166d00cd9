package markup

import (
	"strings"

	"golang.org/x/net/html/atom"

	"github.com/hesod/hesod/engine/dom"
)

// maxDepth is the depth past which, as in Chromium, a new element becomes a sibling and not a child.
const maxDepth = 512

// place is where a node goes; a nil before means last.
type place struct{ parent, before *dom.Node }

// inside is the end of the node that takes an open element's children.
func (p *Parser) inside(n *dom.Node) place {
	switch {
	case n.Tag == atom.Template && p.shadowRoots[n] != nil:
		n = p.shadowRoots[n]
	case n.Tag == atom.Template:
		n = n.Content()
	case n.Tag == atom.Html && p.fragment != nil:
		n = p.fragment
	}
	return place{parent: n}
}

// placeIn is the appropriate place for a child of target: what a table cannot hold goes before it.
func (p *Parser) placeIn(target *dom.Node) place {
	if !p.fostering || !holdsOnlyTableParts(target) {
		return p.inside(target)
	}
	i := len(p.open.nodes) - 1
	for !tableScope(p.open.nodes[i]) {
		i--
	}
	switch n := p.open.nodes[i]; {
	case n.Tag != atom.Table:
		return p.inside(n)
	case n.Parent != nil:
		return place{n.Parent, n}
	}
	return p.inside(p.open.nodes[i-1])
}

func holdsOnlyTableParts(n *dom.Node) bool {
	return n.Tag == atom.Table || n.Tag == atom.Tbody || n.Tag == atom.Tfoot || n.Tag == atom.Thead || n.Tag == atom.Tr
}

// nextPlace is where the next element or comment goes.
func (p *Parser) nextPlace() place {
	top := p.open.top()
	at := p.placeIn(top)
	if len(p.open.nodes) > maxDepth && at.before == nil && top.Parent != nil {
		at.parent = top.Parent
	}
	return at
}

// attach inserts a new node.
func (p *Parser) attach(at place, n *dom.Node) {
	if at.before == nil && n.Parent == nil && n.FirstChild == nil && at.parent.Type != dom.DocumentNode {
		p.builder.Append(at.parent, n)
	} else {
		move(at, n)
	}
}

// move inserts any node. Script may have rearranged the tree so that it
// cannot go there; the standard then drops it.
func move(at place, n *dom.Node) {
	n.Remove()
	_ = at.parent.InsertBefore(n, at.before)
}

// insertElement opens an HTML element for the current token.
func (p *Parser) insertElement() *dom.Node {
	return p.insertHTML(p.token.tag, p.token.data, p.token.attrs)
}

// insertImplied opens an element whose start tag was left out.
func (p *Parser) insertImplied(tag atom.Atom) *dom.Node { return p.insertHTML(tag, tag.String(), nil) }

func (p *Parser) insertVoid() {
	p.insertElement()
	p.open.pop()
}

// insertRaw opens an element that holds only text.
func (p *Parser) insertRaw() {
	p.insertElement()
	p.state, p.rawName = stateInside(p.token.tag, true), p.token.data
	p.originalMode, p.mode = p.mode, inText
}

func (p *Parser) insertHTML(tag atom.Atom, name string, attrs []dom.Attr) *dom.Node {
	at := p.nextPlace()
	el := at.parent.Doc.CreateHTMLElement(tag, name, attrs)
	el.SetRegistry(at.parent.Registry())
	if !p.inert {
		el = el.Constructed()
	}
	if p.form != nil && p.fragment == nil {
		p.associateForm(el, at.parent)
	}
	p.openAt(at, el, tag)
	return el
}

// openAt announces, inserts and pushes a new element; tag is its name in any namespace.
func (p *Parser) openAt(at place, el *dom.Node, tag atom.Atom) {
	if p.inert && tag == atom.Script {
		inertScripts.Ensure(el)
	}
	if p.opts.Created != nil && el.Doc == p.doc && (tag == atom.Script || tag == atom.Style ||
		tag == atom.Link || tag == atom.Meta || tag == 0 && strings.Contains(el.Name, "-")) {
		p.opts.Created(el)
	}
	p.attach(at, el)
	p.open.push(el)
}

// endScript pops the script on top of the stack, and pauses there unless it cannot run.
func (p *Parser) endScript() {
	if script := p.open.top(); !p.inert && script.Doc == p.doc {
		p.ended = script
	}
	p.open.pop()
}

func (p *Parser) insertComment() { p.insertCommentAt(p.nextPlace()) }

func (p *Parser) insertCommentAt(at place) {
	p.attach(at, at.parent.Doc.CreateData(dom.CommentNode, "", p.token.data))
}

func (p *Parser) insertText(text string) {
	if text == "" {
		return
	}
	at := p.placeIn(p.open.top())
	previous := at.parent.LastChild
	if at.before != nil {
		previous = at.before.PrevSibling
	}
	if previous != nil && previous.Type == dom.TextNode {
		previous.SetData(previous.Joined(text))
	} else {
		p.attach(at, at.parent.Doc.CreateText(text))
	}
}

// addMissingAttrs gives el those of the token's attributes that it lacks.
func (p *Parser) addMissingAttrs(el *dom.Node) {
	for _, a := range p.token.attrs {
		if !el.HasAttr(a.Name) {
			el.SetAttr(a.Name, a.Value)
		}
	}
}
