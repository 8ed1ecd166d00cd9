package markup

import (
	"slices"

	"golang.org/x/net/html/atom"

	"github.com/hesod/hesod/engine/dom"
)

// openElements is the stack of open elements.
type openElements struct {
	nodes []*dom.Node
	// counts tallies the nodes by a hash of their tag. Most searches are for
	// a tag that is not open, and this spares them the walk.
	counts [256]int32
}

func bucket(tag atom.Atom) uint8 { return uint8(uint32(tag) * 0x9e3779b1 >> 24) }

func (s *openElements) mayHold(tag atom.Atom) bool { return s.counts[bucket(tag)] > 0 }

func (s *openElements) top() *dom.Node { return s.nodes[len(s.nodes)-1] }

func (s *openElements) push(n *dom.Node) {
	s.nodes = append(s.nodes, n)
	s.counts[bucket(n.Tag)]++
}

func (s *openElements) pop() { s.popThrough(len(s.nodes) - 1) }

// popThrough pops the node at position i and all above it.
func (s *openElements) popThrough(i int) {
	for _, n := range s.nodes[i:] {
		s.counts[bucket(n.Tag)]--
	}
	s.nodes = s.nodes[:i]
}

// popUntil pops until one of the tags, a template or the root is on top.
func (s *openElements) popUntil(tags ...atom.Atom) {
	for len(s.nodes) > 1 && s.top().Tag != atom.Template && !slices.Contains(tags, s.top().Tag) {
		s.pop()
	}
}

func (s *openElements) insert(i int, n *dom.Node) {
	s.nodes = slices.Insert(s.nodes, i, n)
	s.counts[bucket(n.Tag)]++
}

func (s *openElements) remove(n *dom.Node) {
	if i := s.index(n); i >= 0 {
		s.nodes = slices.Delete(s.nodes, i, i+1)
		s.counts[bucket(n.Tag)]--
	}
}

// index is n's position, or -1.
func (s *openElements) index(n *dom.Node) int {
	if !s.mayHold(n.Tag) {
		return -1
	}
	i := len(s.nodes) - 1
	for i >= 0 && s.nodes[i] != n {
		i--
	}
	return i
}

// scope reports whether a search of the stack stops at an element.
type scope func(*dom.Node) bool

// find is the position of the topmost element with the tag that is in scope, or -1.
func (s *openElements) find(tag atom.Atom, stops scope) int {
	if !s.mayHold(tag) {
		return -1
	}
	for i, n := range slices.Backward(s.nodes) {
		if n.Tag == tag {
			return i
		}
		if stops(n) {
			break
		}
	}
	return -1
}

func (s *openElements) has(tag atom.Atom, stops scope) bool { return s.find(tag, stops) >= 0 }

func (s *openElements) hasTemplate() bool { return s.has(atom.Template, wholeStack) }

// holdsInScope reports whether this very element is in the default scope.
func (s *openElements) holdsInScope(n *dom.Node) bool {
	i := s.index(n)
	return i >= 0 && !slices.ContainsFunc(s.nodes[i+1:], defaultScope)
}

// close pops through the topmost of the tags that is in scope, and reports whether there was one.
func (s *openElements) close(stops scope, tags ...atom.Atom) bool {
	topmost := -1
	for _, tag := range tags {
		topmost = max(topmost, s.find(tag, stops))
	}
	if topmost >= 0 {
		s.popThrough(topmost)
	}
	return topmost >= 0
}

// closeImplied pops the elements whose end tags are implied, stopping at except.
func (s *openElements) closeImplied(except atom.Atom) {
	for s.top().Tag != except {
		switch s.top().Tag {
		case atom.Dd, atom.Dt, atom.Li, atom.Optgroup, atom.Option, atom.P, atom.Rb, atom.Rp, atom.Rt, atom.Rtc:
			s.pop()
		default:
			return
		}
	}
}

func wholeStack(*dom.Node) bool { return false }

func defaultScope(n *dom.Node) bool {
	switch n.Tag {
	case atom.Applet, atom.Caption, atom.Html, atom.Table, atom.Td, atom.Th, atom.Marquee, atom.Object, atom.Select, atom.Template:
		return true
	}
	return n.Tag == 0 && isForeignBoundary(n)
}

func listItemScope(n *dom.Node) bool { return n.Tag == atom.Ol || n.Tag == atom.Ul || defaultScope(n) }

func buttonScope(n *dom.Node) bool { return n.Tag == atom.Button || defaultScope(n) }

func tableScope(n *dom.Node) bool {
	return n.Tag == atom.Html || n.Tag == atom.Table || n.Tag == atom.Template
}

// siblingItemScope is where a new li, dd or dt looks for one to close.
func siblingItemScope(n *dom.Node) bool {
	return n.Tag != atom.Address && n.Tag != atom.Div && n.Tag != atom.P && isSpecial(n)
}

func isSpecial(n *dom.Node) bool {
	switch n.Tag {
	case atom.Address, atom.Applet, atom.Area, atom.Article, atom.Aside, atom.Base, atom.Basefont, atom.Bgsound,
		atom.Blockquote, atom.Body, atom.Br, atom.Button, atom.Caption, atom.Center, atom.Col, atom.Colgroup, atom.Dd,
		atom.Details, atom.Dir, atom.Div, atom.Dl, atom.Dt, atom.Embed, atom.Fieldset, atom.Figcaption, atom.Figure,
		atom.Footer, atom.Form, atom.Frame, atom.Frameset, atom.H1, atom.H2, atom.H3, atom.H4, atom.H5, atom.H6,
		atom.Head, atom.Header, atom.Hgroup, atom.Hr, atom.Html, atom.Iframe, atom.Img, atom.Input, atom.Keygen, atom.Li,
		atom.Link, atom.Listing, atom.Main, atom.Marquee, atom.Menu, atom.Meta, atom.Nav, atom.Noembed, atom.Noframes,
		atom.Noscript, atom.Object, atom.Ol, atom.P, atom.Param, atom.Plaintext, atom.Pre, atom.Script, atom.Search,
		atom.Section, atom.Select, atom.Source, atom.Style, atom.Summary, atom.Table, atom.Tbody, atom.Td, atom.Template,
		atom.Textarea, atom.Tfoot, atom.Th, atom.Thead, atom.Title, atom.Tr, atom.Track, atom.Ul, atom.Wbr, atom.Xmp:
		return true
	}
	return n.Tag == 0 && isForeignBoundary(n)
}
