// Package markup turns HTML into [dom] nodes and back, as the HTML standard
// and Chromium do.
//
// [ParseDocument] and [ParseFragment] parse all at once. A page needs more: a
// script must see only the markup before it, and may write more. So a [Parser]
// stops after each script:
//
//	p := markup.NewParser(doc, source, markup.Options{Scripting: true})
//	for script := p.Run(); script != nil; script = p.Run() {
//		p.EnterScript()
//		run(script) // document.write is p.Write, then p.RunWritten
//		p.LeaveScript()
//	}
//
// Text and attribute values are substrings of the source wherever they can be,
// and nodes and attributes are allocated in batches.
package markup

import (
	"strings"

	"github.com/hesod/hesod/engine/dom"
	"github.com/hesod/hesod/engine/dom/xmltext"
	"github.com/hesod/hesod/internal/weburl"
)

// Options says how a [Parser] treats what can run.
type Options struct {
	// Scripting makes the content of noscript text.
	Scripting bool
	// PlainTemplates keeps templates from declaring shadow roots.
	PlainTemplates bool
	// Created, if not nil, hears of each script, style, link, meta and element
	// with a hyphen in its name, before it is inserted. It does not hear of
	// the content of templates.
	Created func(el *dom.Node)
}

// mode is an insertion mode. It reports whether it has used the token up;
// if not, it has chosen the mode that gets the token next.
type mode func(*Parser) bool

// Parser builds one document, pausing after each script.
type Parser struct {
	input
	doc     *dom.Document
	opts    Options
	builder dom.Builder
	// xml, if not nil, does all the parsing.
	xml *xmltext.Parser

	mode, originalMode mode
	templateModes      []mode
	open               openElements
	formatting         []formattingEntry
	head, form         *dom.Node
	// context and fragment are set when parsing a fragment.
	context, fragment *dom.Node
	// shadowRoots maps a declarative template, which is in no tree, to the root it fills.
	shadowRoots map[*dom.Node]*dom.Node
	tableText   []string
	// ended is the script to pause at.
	ended *dom.Node

	inert, framesetOK, fostering, skipNewline bool
	running, done                             bool
}

// NewParser prepares to parse source into doc, which should be empty.
func NewParser(doc *dom.Document, source string, opts Options) *Parser {
	p := NewOpenParser(doc, opts)
	p.text = p.normalize(source)
	p.afterCR = false
	p.Close()
	return p
}

// NewOpenParser is the parser of document.open: its input is what is written,
// until [Parser.Close].
func NewOpenParser(doc *dom.Document, opts Options) *Parser {
	return &Parser{doc: doc, opts: opts, mode: initial, framesetOK: true}
}

// ParseDocument parses a whole document, whose scripts are all [Inert].
func ParseDocument(source string, url *weburl.URL, scripting bool) *dom.Document {
	return ParseDocumentWith(source, url, Options{Scripting: scripting})
}

// ParseDocumentWith is [ParseDocument] with any options.
func ParseDocumentWith(source string, url *weburl.URL, opts Options) *dom.Document {
	p := NewParser(dom.NewDocument(url), source, opts)
	p.inert = true
	p.Run()
	return p.doc
}

// Run parses until a script element has ended, and returns it. It returns nil
// when the input is used up. Scripts in a template's content do not stop it.
func (p *Parser) Run() (script *dom.Node) { return p.run(p.closed && len(p.insertionPoints) == 0) }

// RunWritten is Run up to the insertion point. A token that is unfinished
// there waits for the rest of it.
func (p *Parser) RunWritten() (script *dom.Node) {
	if p.stalled {
		return nil
	}
	return p.run(false)
}

// Done reports whether the parser has reached the end of the document.
func (p *Parser) Done() bool { return p.done }

func (p *Parser) run(toEnd bool) *dom.Node {
	// An insertion may run script that writes; the outer call parses that too.
	if p.running || p.done {
		return nil
	}
	p.running = true
	defer func() { p.running = false }()
	if p.xml != nil {
		return p.runXML()
	}
	for p.ended == nil && !p.done {
		p.allowCDATA = len(p.open.nodes) > 0 && p.adjustedCurrent().NS != dom.HTML
		if !p.nextToken(toEnd) {
			return nil
		}
		p.doc.Reserve(min(len(p.text)/bytesPerNode+1, nodeBatch))
		p.done = p.token.kind == endOfFile
		p.process()
	}
	script := p.ended
	p.ended = nil
	p.keepFormattingAttrs()
	return script
}

const (
	nodeBatch    = 240
	bytesPerNode = 32
)

// process builds the tree from the current token.
func (p *Parser) process() {
	t := &p.token
	if p.skipNewline {
		p.skipNewline = false
		if t.kind == characters {
			if t.data = strings.TrimPrefix(t.data, "\n"); t.data == "" {
				return
			}
		}
	}
	for used := false; !used; {
		if p.allowCDATA && p.inForeignContent() {
			used = foreignContent(p)
		} else {
			used = p.mode(p)
		}
	}
}

var inertScripts dom.Slot[struct{}]

// Inert reports whether a script must never run: it came from [ParseFragment]
// or [ParseDocument], or the document ended inside it.
func Inert(script *dom.Node) bool { return inertScripts.Get(script) != nil }
