package markup

import (
	"strings"

	"golang.org/x/net/html/atom"
)

// isTablePart reports whether tag names an element that only a table can hold.
func isTablePart(tag atom.Atom) bool {
	switch tag {
	case atom.Caption, atom.Col, atom.Colgroup, atom.Tbody, atom.Td, atom.Tfoot, atom.Th, atom.Thead, atom.Tr:
		return true
	}
	return false
}

func (t *token) startsTablePart() bool { return t.kind == startTag && isTablePart(t.tag) }

func (t *token) startsCell() bool { return t.starts(atom.Td) || t.starts(atom.Th) }

func (t *token) endsSection() bool {
	return t.ends(atom.Tbody) || t.ends(atom.Tfoot) || t.ends(atom.Thead)
}

// isStrayTableEnd reports whether t is an end tag that a table ignores, if its own mode has not taken it.
func (t *token) isStrayTableEnd() bool {
	return t.kind == endTag && (t.tag == atom.Body || t.tag == atom.Html || isTablePart(t.tag))
}

func inTable(p *Parser) bool {
	switch t := &p.token; {
	case t.kind == characters && (holdsOnlyTableParts(p.open.top()) || p.open.top().Tag == atom.Template):
		p.originalMode = p.mode
		return p.reprocess(inTableText)
	case t.startsTablePart():
		return p.startTablePart()
	case t.starts(atom.Table), t.ends(atom.Table):
		if p.open.close(tableScope, atom.Table) {
			p.resetMode()
			return t.kind == endTag
		}
	case t.isStrayTableEnd():
	case t.kind == comment, t.kind == endOfFile, t.starts(atom.Style), t.starts(atom.Script), t.starts(atom.Template):
		return inBody(p)
	case t.starts(atom.Input) && t.keyword("type") == "hidden":
		p.insertVoid()
	case t.starts(atom.Form):
		if p.open.hasTemplate() {
			p.insertVoid() // Chromium keeps it, where the standard does not.
		} else if p.form == nil {
			p.form = p.insertElement()
			p.open.pop()
		}
	default:
		p.fostering = true
		used := inBody(p)
		p.fostering = false
		return used
	}
	return true
}

func (p *Parser) startTablePart() bool {
	p.open.popUntil(atom.Table)
	switch p.token.tag {
	case atom.Caption:
		p.pushMarker()
		p.mode = inCaption
	case atom.Colgroup:
		p.mode = inColumnGroup
	case atom.Col:
		p.insertImplied(atom.Colgroup)
		return p.reprocess(inColumnGroup)
	case atom.Td, atom.Th, atom.Tr:
		p.insertImplied(atom.Tbody)
		return p.reprocess(inTableBody)
	default:
		p.mode = inTableBody
	}
	p.insertElement()
	return true
}

// inTableText gathers a run of text, which stays in the table only if all of it is white space.
func inTableText(p *Parser) bool {
	if p.token.kind == characters {
		p.tableText = append(p.tableText, p.token.data)
		return true
	}
	text := p.dropNUL(strings.Join(p.tableText, ""))
	p.tableText = p.tableText[:0]
	if isBlank(text) {
		p.insertText(text)
	} else {
		p.fostering = true
		p.bodyText(text)
		p.fostering = false
	}
	return p.reprocess(p.originalMode)
}

func inCaption(p *Parser) bool {
	switch t := &p.token; {
	case t.ends(atom.Caption), t.ends(atom.Table), t.startsTablePart():
		if p.open.close(tableScope, atom.Caption) {
			p.clearToMarker()
			p.mode = inTable
			return t.ends(atom.Caption)
		}
	case !t.isStrayTableEnd():
		return inBody(p)
	}
	return true
}

func inColumnGroup(p *Parser) bool {
	switch t := &p.token; {
	case p.insertsSpace(), t.ends(atom.Col):
	case t.isAlikeEverywhere(), t.kind == endOfFile, t.starts(atom.Template), t.ends(atom.Template):
		return inBody(p)
	case t.starts(atom.Col):
		p.insertVoid()
	case p.open.top().Tag == atom.Colgroup:
		p.open.pop()
		p.mode = inTable
		return t.ends(atom.Colgroup)
	case t.kind == characters:
		p.insertText(onlySpace(t.data))
	}
	return true
}

func inTableBody(p *Parser) bool {
	switch t := &p.token; {
	case t.starts(atom.Tr):
		p.open.popUntil(atom.Tbody, atom.Tfoot, atom.Thead)
		p.insertElement()
		p.mode = inRow
	case t.startsCell():
		p.open.popUntil(atom.Tbody, atom.Tfoot, atom.Thead)
		p.insertImplied(atom.Tr)
		return p.reprocess(inRow)
	case t.endsSection():
		if p.open.close(tableScope, t.tag) {
			p.mode = inTable
		}
	case t.startsTablePart(), t.ends(atom.Table):
		if p.open.close(tableScope, atom.Tbody, atom.Tfoot, atom.Thead) {
			return p.reprocess(inTable)
		}
	default:
		return inTable(p)
	}
	return true
}

func inRow(p *Parser) bool {
	switch t := &p.token; {
	case t.startsCell():
		p.open.popUntil(atom.Tr)
		p.insertElement()
		p.pushMarker()
		p.mode = inCell
	case t.ends(atom.Tr), t.ends(atom.Table), t.startsTablePart(), t.endsSection() && p.open.has(t.tag, tableScope):
		if p.open.close(tableScope, atom.Tr) {
			p.mode = inTableBody
			return t.ends(atom.Tr)
		}
	default:
		return inTable(p)
	}
	return true
}

func inCell(p *Parser) bool {
	switch t := &p.token; {
	case t.ends(atom.Td), t.ends(atom.Th):
		p.closeCell(t.tag)
	case t.startsTablePart():
		return !p.closeCell(atom.Td, atom.Th)
	case t.ends(atom.Table), t.ends(atom.Tr), t.endsSection():
		return !p.open.has(t.tag, tableScope) || !p.closeCell(atom.Td, atom.Th)
	case !t.isStrayTableEnd():
		return inBody(p)
	}
	return true
}

func (p *Parser) closeCell(tags ...atom.Atom) bool {
	closed := p.open.close(tableScope, tags...)
	if closed {
		p.clearToMarker()
		p.mode = inRow
	}
	return closed
}
