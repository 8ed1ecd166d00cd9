package markup

import (
	"slices"
	"strings"

	"golang.org/x/net/html/atom"

	"github.com/hesod/hesod/engine/dom"
)

func inBody(p *Parser) bool {
	switch p.token.kind {
	case characters:
		p.bodyText(p.token.data)
	case startTag:
		p.bodyStartTag()
	case endTag:
		return p.bodyEndTag()
	case comment:
		p.insertComment()
	case endOfFile:
		return !p.endTemplate()
	}
	return true
}

func isBlank(text string) bool { return skipSpace(text, 0) == len(text) }

func (p *Parser) dropNUL(text string) string {
	if p.hasNUL {
		return strings.ReplaceAll(text, "\x00", "")
	}
	return text
}

func (p *Parser) bodyText(text string) {
	if text = p.dropNUL(text); text != "" {
		p.reopenFormatting()
		p.insertText(text)
		p.framesetOK = p.framesetOK && isBlank(text)
	}
}

func (p *Parser) closeParagraph() bool { return p.open.close(buttonScope, atom.P) }

var headings = []atom.Atom{atom.H1, atom.H2, atom.H3, atom.H4, atom.H5, atom.H6}

func (p *Parser) bodyStartTag() {
	switch t := &p.token; t.tag {
	case atom.Base, atom.Basefont, atom.Bgsound, atom.Link, atom.Meta, atom.Noframes, atom.Script, atom.Style, atom.Template, atom.Title:
		p.headTag()
	case atom.Html, atom.Body, atom.Frameset:
		p.repeatedRootTag()
	case atom.Address, atom.Article, atom.Aside, atom.Blockquote, atom.Center, atom.Details, atom.Dialog, atom.Dir,
		atom.Div, atom.Dl, atom.Fieldset, atom.Figcaption, atom.Figure, atom.Footer, atom.Header, atom.Hgroup, atom.Main,
		atom.Menu, atom.Nav, atom.Ol, atom.P, atom.Search, atom.Section, atom.Summary, atom.Ul:
		p.insertBlock()
	case atom.H1, atom.H2, atom.H3, atom.H4, atom.H5, atom.H6:
		p.closeParagraph()
		if slices.Contains(headings, p.open.top().Tag) {
			p.open.pop()
		}
		p.insertElement()
	case atom.Pre, atom.Listing:
		p.insertBlock()
		p.skipNewline, p.framesetOK = true, false
	case atom.Form:
		if p.open.hasTemplate() {
			p.insertBlock()
		} else if p.form == nil {
			p.form = p.insertBlock()
		}
	case atom.Li:
		p.open.close(siblingItemScope, atom.Li)
		p.insertBlock()
		p.framesetOK = false
	case atom.Dd, atom.Dt:
		p.open.close(siblingItemScope, atom.Dd, atom.Dt)
		p.insertBlock()
		p.framesetOK = false
	case atom.Plaintext:
		p.insertBlock()
		p.state = plainText
	case atom.Button:
		p.open.close(defaultScope, atom.Button)
		p.insertInline()
		p.framesetOK = false
	case atom.A:
		if a := p.activeFormatting(); a != nil {
			p.endFormatting()
			p.dropFormatting(a)
			p.open.remove(a)
		}
		p.insertFormatting()
	case atom.Nobr:
		p.reopenFormatting()
		if p.open.has(atom.Nobr, defaultScope) {
			p.endFormatting()
		}
		p.insertFormatting()
	case atom.B, atom.Big, atom.Code, atom.Em, atom.Font, atom.I, atom.S, atom.Small, atom.Strike, atom.Strong, atom.Tt, atom.U:
		p.insertFormatting()
	case atom.Applet, atom.Marquee, atom.Object:
		p.insertInline()
		p.pushMarker()
		p.framesetOK = false
	case atom.Table:
		if p.doc.Mode != dom.Quirks {
			p.closeParagraph()
		}
		p.insertElement()
		p.framesetOK, p.mode = false, inTable
	case atom.Image:
		t.tag, t.data = atom.Img, "img"
		fallthrough
	case atom.Area, atom.Br, atom.Embed, atom.Img, atom.Keygen, atom.Wbr:
		p.insertInline()
		p.open.pop()
		p.framesetOK = false
	case atom.Param, atom.Source, atom.Track:
		p.insertVoid()
	case atom.Input, atom.Select, atom.Option, atom.Optgroup, atom.Hr:
		p.selectAwareTag()
	case atom.Textarea:
		p.insertRaw()
		p.skipNewline, p.framesetOK = true, false
	case atom.Xmp:
		p.closeParagraph()
		p.reopenFormatting()
		fallthrough
	case atom.Iframe:
		p.framesetOK = false
		p.insertRaw()
	case atom.Noembed, atom.Noscript:
		if stateInside(t.tag, p.opts.Scripting) == data {
			p.insertInline()
		} else {
			p.insertRaw()
		}
	case atom.Rb, atom.Rtc:
		p.closeImpliedIn(atom.Ruby, atom.Ruby)
		p.insertElement()
	case atom.Rp, atom.Rt:
		p.closeImpliedIn(atom.Ruby, atom.Rtc)
		p.insertElement()
	case atom.Math:
		p.reopenFormatting()
		p.insertForeign(dom.MathML)
	case atom.Svg:
		p.reopenFormatting()
		p.insertForeign(dom.SVG)
	case atom.Caption, atom.Col, atom.Colgroup, atom.Frame, atom.Head, atom.Tbody, atom.Td, atom.Tfoot, atom.Th, atom.Thead, atom.Tr:
	default:
		p.insertInline()
	}
}

func (p *Parser) insertBlock() *dom.Node {
	p.closeParagraph()
	return p.insertElement()
}

func (p *Parser) insertInline() {
	p.reopenFormatting()
	p.insertElement()
}

// closeImpliedIn closes implied elements if container is in scope, and reports whether it is.
func (p *Parser) closeImpliedIn(container, except atom.Atom) bool {
	inScope := p.open.has(container, defaultScope)
	if inScope {
		p.open.closeImplied(except)
	}
	return inScope
}

// repeatedRootTag handles an html, body or frameset tag inside the body.
func (p *Parser) repeatedRootTag() {
	switch nodes := p.open.nodes; {
	case p.open.hasTemplate():
	case p.token.tag == atom.Html:
		p.addMissingAttrs(nodes[0])
	case len(nodes) < 2 || nodes[1].Tag != atom.Body:
	case p.token.tag == atom.Body:
		p.framesetOK = false
		p.addMissingAttrs(nodes[1])
	case p.framesetOK:
		nodes[1].Remove()
		p.open.popThrough(1)
		p.insertElement()
		p.mode = inFrameset
	}
}

// selectAwareTag handles the start tags that mean something else inside a select.
func (p *Parser) selectAwareTag() {
	switch t := &p.token; t.tag {
	case atom.Input:
		if !p.context.Is(atom.Select) {
			p.open.close(defaultScope, atom.Select)
			p.insertInline()
			p.open.pop()
			p.framesetOK = p.framesetOK && t.keyword("type") == "hidden"
		}
	case atom.Select:
		if !p.context.Is(atom.Select) && !p.open.close(defaultScope, atom.Select) {
			p.insertInline()
			p.framesetOK = false
		}
	case atom.Hr:
		p.closeParagraph()
		p.closeImpliedIn(atom.Select, atom.Select)
		p.insertVoid()
		p.framesetOK = false
	default:
		except := atom.Select
		if t.tag == atom.Option {
			except = atom.Optgroup
		}
		if !p.closeImpliedIn(atom.Select, except) && p.open.top().Tag == atom.Option {
			p.open.pop()
		}
		p.insertInline()
	}
}

func (p *Parser) bodyEndTag() bool {
	switch t := &p.token; t.tag {
	case atom.Template:
		p.endTemplate()
	case atom.Body, atom.Html:
		if p.open.has(atom.Body, defaultScope) {
			p.mode = afterBody
			return t.tag == atom.Body
		}
	case atom.Address, atom.Article, atom.Aside, atom.Blockquote, atom.Button, atom.Center, atom.Dd, atom.Details,
		atom.Dialog, atom.Dir, atom.Div, atom.Dl, atom.Dt, atom.Fieldset, atom.Figcaption, atom.Figure, atom.Footer,
		atom.Header, atom.Hgroup, atom.Listing, atom.Main, atom.Menu, atom.Nav, atom.Ol, atom.Pre, atom.Search,
		atom.Section, atom.Select, atom.Summary, atom.Ul:
		p.open.close(defaultScope, t.tag)
	case atom.Form:
		p.endForm()
	case atom.P:
		if !p.closeParagraph() {
			p.insertVoid()
		}
	case atom.Li:
		p.open.close(listItemScope, atom.Li)
	case atom.H1, atom.H2, atom.H3, atom.H4, atom.H5, atom.H6:
		p.open.close(defaultScope, headings...)
	case atom.A, atom.B, atom.Big, atom.Code, atom.Em, atom.Font, atom.I, atom.Nobr, atom.S, atom.Small, atom.Strike,
		atom.Strong, atom.Tt, atom.U:
		p.endFormatting()
	case atom.Applet, atom.Marquee, atom.Object:
		if p.open.close(defaultScope, t.tag) {
			p.clearToMarker()
		}
	case atom.Br:
		p.bodyStartTag()
	default:
		p.endOther()
	}
	return true
}

func (p *Parser) endForm() {
	if p.open.hasTemplate() {
		p.open.close(defaultScope, atom.Form)
		return
	}
	if p.form != nil && p.open.holdsInScope(p.form) {
		p.open.closeImplied(atom.Form)
		p.open.remove(p.form)
	}
	p.form = nil
}

// endOther closes the element that the token names, unless a special one is in the way.
func (p *Parser) endOther() {
	t := &p.token
	if !p.open.mayHold(t.tag) {
		return
	}
	for i, n := range slices.Backward(p.open.nodes) {
		if n.Tag == t.tag && (t.tag != 0 || n.Name == t.data && n.NS == dom.HTML) {
			p.open.popThrough(i)
			return
		}
		if isSpecial(n) {
			return
		}
	}
}
