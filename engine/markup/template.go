package markup

import (
	"slices"

	"golang.org/x/net/html/atom"

	"github.com/hesod/hesod/engine/dom"
)

func (p *Parser) startTemplate() {
	p.pushMarker()
	p.framesetOK, p.mode = false, inTemplate
	p.templateModes = append(p.templateModes, inTemplate)
	root := p.declareShadowRoot()
	if root == nil {
		p.insertElement()
		return
	}
	if p.shadowRoots == nil {
		p.shadowRoots = map[*dom.Node]*dom.Node{}
	}
	template := p.doc.CreateHTMLElement(atom.Template, "template", nil)
	p.shadowRoots[template] = root
	p.open.push(template)
}

// declareShadowRoot attaches the shadow root that a template tag asks for, if it can.
func (p *Parser) declareShadowRoot() *dom.Node {
	t := &p.token
	kind := t.keyword("shadowrootmode")
	if kind != "open" && kind != "closed" || p.opts.PlainTemplates || len(p.open.nodes) > maxDepth {
		return nil
	}
	init := dom.ShadowInit{Closed: kind == "closed", Declarative: true, Manual: t.keyword("shadowrootslotassignment") == "manual"}
	_, init.DelegatesFocus = t.attr("shadowrootdelegatesfocus")
	_, init.Clonable = t.attr("shadowrootclonable")
	_, init.Serializable = t.attr("shadowrootserializable")
	root, err := p.open.top().AttachShadow(init)
	if err != nil {
		return nil
	}
	_, unregistered := t.attr("shadowrootcustomelementregistry")
	root.SetRegistry(dom.Registry{None: unregistered})
	return root
}

// endTemplate closes the innermost template, and reports whether there was one.
func (p *Parser) endTemplate() bool {
	if !p.open.close(wholeStack, atom.Template) {
		return false
	}
	p.clearToMarker()
	p.templateModes = p.templateModes[:len(p.templateModes)-1]
	p.resetMode()
	return true
}

// inTemplate lets the first tag in a template choose the mode for the rest.
func inTemplate(p *Parser) bool {
	switch t := &p.token; {
	case t.kind == endOfFile:
		return !p.endTemplate()
	case t.kind != startTag && t.kind != endTag, t.belongsInHead():
		return inBody(p)
	case t.kind == endTag:
		return true
	}
	switch p.token.tag {
	case atom.Caption, atom.Colgroup, atom.Tbody, atom.Tfoot, atom.Thead:
		p.mode = inTable
	case atom.Col:
		p.mode = inColumnGroup
	case atom.Tr:
		p.mode = inTableBody
	case atom.Td, atom.Th:
		p.mode = inRow
	default:
		p.mode = inBody
	}
	p.templateModes[len(p.templateModes)-1] = p.mode
	return false
}

// resetMode chooses the mode from the open elements.
func (p *Parser) resetMode() {
	for _, n := range slices.Backward(p.open.nodes[1:]) {
		if p.mode = p.modeInside(n); p.mode != nil {
			return
		}
	}
	if p.context == nil {
		p.mode = afterHead
	} else if p.mode = p.modeInside(p.context); p.mode == nil {
		p.mode = inBody
	}
}

// modeInside is the mode that n calls for, or nil if it has no say.
func (p *Parser) modeInside(n *dom.Node) mode {
	switch isOpen := n != p.context; {
	case n.Tag == atom.Td && isOpen, n.Tag == atom.Th && isOpen:
		return inCell
	case n.Tag == atom.Head && isOpen:
		return inHead
	}
	switch n.Tag {
	case atom.Tr:
		return inRow
	case atom.Tbody, atom.Thead, atom.Tfoot:
		return inTableBody
	case atom.Caption:
		return inCaption
	case atom.Colgroup:
		return inColumnGroup
	case atom.Table:
		return inTable
	case atom.Template:
		return p.templateModes[len(p.templateModes)-1]
	case atom.Body:
		return inBody
	case atom.Frameset:
		return inFrameset
	case atom.Html:
		if p.head == nil {
			return beforeHead
		}
		return afterHead
	}
	return nil
}
