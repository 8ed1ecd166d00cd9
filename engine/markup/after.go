package markup

import (
	"strings"

	"golang.org/x/net/html/atom"

	"github.com/hesod/hesod/engine/dom"
)

// This file has the insertion modes that come after the body, or instead of it.

func afterBody(p *Parser) bool {
	switch t := &p.token; {
	case t.kind == comment:
		p.insertCommentAt(p.inside(p.open.nodes[0]))
	case t.ends(atom.Html):
		if p.fragment == nil {
			p.mode = afterAfterBody
		}
	default:
		return p.resumeBody()
	}
	return true
}

func afterAfterBody(p *Parser) bool {
	if p.token.kind != comment {
		return p.resumeBody()
	}
	p.insertCommentAt(place{parent: p.doc.Root})
	return true
}

// resumeBody puts late content in the body; only real content reopens it.
func (p *Parser) resumeBody() bool {
	if t := &p.token; !t.isAlikeEverywhere() && (t.kind != characters || !isBlank(t.data)) {
		p.mode = inBody
	}
	return inBody(p)
}

func onlySpace(text string) string {
	return strings.Map(func(r rune) rune {
		if dom.IsSpace(r) {
			return r
		}
		return -1
	}, text)
}

func inFrameset(p *Parser) bool {
	switch t := &p.token; {
	case t.starts(atom.Frameset):
		p.insertElement()
	case t.starts(atom.Frame):
		p.insertVoid()
	case t.ends(atom.Frameset) && len(p.open.nodes) > 1:
		p.open.pop()
		if p.fragment == nil && p.open.top().Tag != atom.Frameset {
			p.mode = afterFrameset
		}
	default:
		p.aroundFrames()
	}
	return true
}

func afterFrameset(p *Parser) bool {
	if p.token.ends(atom.Html) {
		p.mode = afterAfterFrameset
	}
	p.aroundFrames()
	return true
}

func afterAfterFrameset(p *Parser) bool {
	switch t := &p.token; t.kind {
	case comment:
		p.insertCommentAt(place{parent: p.doc.Root})
	case characters:
		p.bodyText(onlySpace(t.data))
	default:
		p.aroundFrames()
	}
	return true
}

// aroundFrames keeps the little that a document of frames may hold besides them.
func (p *Parser) aroundFrames() {
	if t := &p.token; t.kind == characters {
		p.insertText(onlySpace(t.data))
	} else if t.isAlikeEverywhere() || t.starts(atom.Noframes) {
		inBody(p)
	}
}
