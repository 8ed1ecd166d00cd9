package markup

import (
	"slices"

	"github.com/hesod/hesod/engine/dom"
)

// formattingEntry is an item of the list of active formatting elements; a marker has no element.
type formattingEntry struct {
	el *dom.Node
	// attrs are those of the start tag. They are the element's own slice until kept.
	attrs []dom.Attr
	kept  bool
}

// keepFormattingAttrs copies what a script might change.
func (p *Parser) keepFormattingAttrs() {
	for i := range p.formatting {
		if entry := &p.formatting[i]; !entry.kept {
			entry.attrs, entry.kept = slices.Clone(entry.attrs), true
		}
	}
}

func (p *Parser) pushMarker() { p.formatting = append(p.formatting, formattingEntry{}) }

func (p *Parser) clearToMarker() {
	i := len(p.formatting) - 1
	for i > 0 && p.formatting[i].el != nil {
		i--
	}
	p.formatting = p.formatting[:max(i, 0)]
}

// insertFormatting opens a formatting element. At most three alike stay active.
func (p *Parser) insertFormatting() {
	p.reopenFormatting()
	el, alike := p.insertElement(), 0
	for i := len(p.formatting) - 1; i >= 0 && p.formatting[i].el != nil; i-- {
		if entry := &p.formatting[i]; entry.el.Tag == el.Tag && sameAttrs(entry.attrs, el.Attrs) {
			if alike++; alike == 3 {
				p.formatting = slices.Delete(p.formatting, i, i+1)
				break
			}
		}
	}
	p.formatting = append(p.formatting, formattingEntry{el: el, attrs: el.Attrs})
}

func sameAttrs(a, b []dom.Attr) bool {
	return len(a) == len(b) && (slices.Equal(a, b) || !slices.ContainsFunc(a, func(attr dom.Attr) bool { return !slices.Contains(b, attr) }))
}

// activeFormatting is the last element since a marker with the token's tag, or nil.
func (p *Parser) activeFormatting() *dom.Node {
	for i := len(p.formatting) - 1; i >= 0 && p.formatting[i].el != nil; i-- {
		if el := p.formatting[i].el; el.Tag == p.token.tag {
			return el
		}
	}
	return nil
}

func (p *Parser) formattingIndex(el *dom.Node) int {
	i := len(p.formatting) - 1
	for i >= 0 && p.formatting[i].el != el {
		i--
	}
	return i
}

func (p *Parser) dropFormatting(el *dom.Node) {
	if i := p.formattingIndex(el); i >= 0 {
		p.formatting = slices.Delete(p.formatting, i, i+1)
	}
}

// reopenFormatting continues the formatting that another element's end cut short.
func (p *Parser) reopenFormatting() {
	i := len(p.formatting)
	for i > 0 && p.formatting[i-1].el != nil && p.open.index(p.formatting[i-1].el) < 0 {
		i--
	}
	for ; i < len(p.formatting); i++ {
		entry := &p.formatting[i]
		entry.el = p.insertHTML(entry.el.Tag, entry.el.Name, slices.Clone(entry.attrs))
	}
}

// renew gives the entry a new element like its old one.
func (entry *formattingEntry) renew() *dom.Node {
	entry.el = entry.el.Doc.CreateHTMLElement(entry.el.Tag, entry.el.Name, slices.Clone(entry.attrs))
	return entry.el
}

// endFormatting is the standard's adoption agency algorithm, which mends <b><p></b></p>.
func (p *Parser) endFormatting() {
	if top := p.open.top(); top.Tag == p.token.tag && p.formattingIndex(top) < 0 {
		p.open.pop()
		return
	}
	for range 8 {
		el := p.activeFormatting()
		if el == nil {
			p.endOther()
			return
		}
		i := p.open.index(el)
		if i < 0 {
			p.dropFormatting(el)
			return
		}
		above := p.open.nodes[i+1:]
		if slices.ContainsFunc(above, defaultScope) {
			return
		}
		block := slices.IndexFunc(above, isSpecial)
		if block < 0 {
			p.open.popThrough(i)
			p.dropFormatting(el)
			return
		}
		p.adopt(i, i+1+block)
	}
}

// adopt moves a block out of the formatting element below it on the stack,
// and a copy of that element into the block.
func (p *Parser) adopt(elAt, blockAt int) {
	el, block := p.open.nodes[elAt], p.open.nodes[blockAt]
	last, bookmark := block, el
	for i := blockAt - 1; i > elAt; i-- {
		n := p.open.nodes[i]
		if blockAt-i > 3 {
			p.dropFormatting(n)
		}
		active := p.formattingIndex(n)
		if active < 0 {
			p.open.remove(n)
			continue
		}
		n = p.formatting[active].renew()
		p.open.nodes[i] = n
		if last == block {
			bookmark = n
		}
		n.Append(last)
		last = n
	}
	move(p.placeIn(p.open.nodes[elAt-1]), last)

	entry := p.formatting[p.formattingIndex(el)]
	inner := entry.renew()
	for _, child := range block.Children() {
		inner.Append(child)
	}
	block.Append(inner)
	p.formatting = slices.Insert(p.formatting, p.formattingIndex(bookmark)+1, entry)
	p.dropFormatting(el)
	p.open.remove(el)
	p.open.insert(p.open.index(block)+1, inner)
}
