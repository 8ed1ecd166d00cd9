package style

import (
	"strings"

	"golang.org/x/net/html/atom"

	"github.com/hesod/hesod/engine/css"
	"github.com/hesod/hesod/engine/dom"
)

// readText says which of a style element's children its source was read from.
type readText struct {
	// last is the last child then. All up to it are unchanged while it is followed by a watcher.
	last     *dom.Node
	followed bool
	// Otherwise only an unchanged document says so.
	doc     *dom.Document
	version uint64
}

// editedText is the text of a style element to which a library adds each rule as text, so that the rest need not be parsed again.
type editedText struct {
	// pieces can each be parsed alone.
	pieces Rules
	whole  dom.Joiner
}

// rewritten notes that n, which may be nil, has had a change other than more children at its end.
func rewritten(n *dom.Node) {
	if n != nil && isOwner(n) {
		owners.Ensure(n).read = readText{}
	}
}

// ownerOf gives el's state, starting afresh if a style element's text has changed.
func ownerOf(el *dom.Node) *owner {
	o := owners.Ensure(el)
	switch read := o.read; {
	case el.Tag == atom.Link || read.doc == el.Doc && read.version == el.Doc.Version:
		return o
	case read.followed && read.last != nil && read.last.Parent == el:
		var added strings.Builder
		for n := read.last.NextSibling; n != nil; n = n.NextSibling {
			if n.IsText() {
				added.WriteString(n.Data)
			}
		}
		o.append(added.String())
	default:
		o.setText(el.ChildText())
	}
	o.read = readText{el.LastChild, Of(el.Doc).watching, el.Doc, el.Doc.Version}
	return o
}

func (o *owner) append(added string) {
	if added == "" {
		return
	}
	e := o.inPieces()
	if count := e.pieces.Len(); !e.replace(count, count, added) {
		*o = owner{source: o.source + added}
		return
	}
	*o = owner{source: e.whole.Join(o.source, added), edited: e}
}

func (o *owner) setText(text string) {
	if text == o.source {
		return
	}
	e, rest := o.inPieces(), text
	pieces := e.pieces.list.Items()
	first, end := 0, len(pieces)
	for ; first < end && strings.HasPrefix(rest, pieces[first].Text); first++ {
		rest = rest[len(pieces[first].Text):]
	}
	for ; first < end && strings.HasSuffix(rest, pieces[end-1].Text); end-- {
		rest = rest[:len(rest)-len(pieces[end-1].Text)]
	}
	if *o = (owner{source: text}); e.replace(first, end, rest) {
		e.whole, o.edited = dom.Joiner{}, e
	}
}

func (o *owner) inPieces() *editedText {
	if o.edited != nil {
		return o.edited
	}
	e := &editedText{}
	if o.source != "" {
		e.pieces.Replace(0, 0, Rule{Text: o.source})
	}
	return e
}

// replace puts text in the place of some pieces, unless it would not mean there what it does alone.
func (e *editedText) replace(first, end int, text string) bool {
	pieces := e.pieces.list.Items()
	switch count := len(pieces); {
	case first == 0 && (end == count || mayImport(pieces[end].Text)):
		return false
	case first == count && !standsAlone(pieces[first-1].Text), end < count && !standsAlone(text), mayImport(text):
		return false
	case text == "":
		e.pieces.Replace(first, end)
	default:
		e.pieces.Replace(first, end, Rule{Text: strings.Clone(text)})
	}
	return true
}

// mayImport is for rules that count only at the head of a sheet.
func mayImport(rules string) bool { return strings.Contains(dom.Lower(rules), "@import") }

// standsAlone reports whether rules end where another may start, and mean nothing to those after them.
func standsAlone(rules string) bool {
	const next = "next-rule"
	var last css.Item
	for last = range css.Rules(rules + next + "{}") {
		if last.Name == "namespace" {
			return false
		}
	}
	return last.Kind == css.StyleRule && dom.TrimSpace(last.Prelude) == next
}
