package input

import (
	"strings"

	"golang.org/x/net/html/atom"

	"github.com/hesod/hesod/engine/dom"
)

// editingHost is the outermost element of the editable content that n is in, or nil.
func editingHost(n *dom.Node) (host *dom.Node) {
	for ; n != nil; n = n.Parent {
		if state, present := n.LookupAttr("contenteditable"); present && n.NS == dom.HTML {
			switch dom.Lower(state) {
			case "", "true", "plaintext-only":
				host = n
			case "false":
				return host
			}
		}
	}
	return host
}

// editable is an element of editable content. Its caret is always at the end,
// so a selection is either all of it or the tail of its last text.
type editable struct{ el *dom.Node }

type tailSelection struct {
	all   bool
	bytes int
}

var tails dom.Slot[tailSelection]

func (e editable) element() *dom.Node { return e.el }

func (e editable) selectAll() { *tails.Ensure(e.el) = tailSelection{all: true} }

func (e editable) collapsed() bool { return *tails.Ensure(e.el) == tailSelection{} }

// last is the text or line break before the caret, or nil.
func (e editable) last() (last *dom.Node) {
	for n := range e.el.Descendants() {
		if n.IsText() && n.Data != "" || n.Tag == atom.Br {
			last = n
		}
	}
	return last
}

func (e editable) move(keyName string, byWord, extend bool) {
	tail := tails.Ensure(e.el)
	switch last := e.last(); {
	case !extend || keyName != "ArrowLeft" || last == nil:
		*tail = tailSelection{}
	case last.Tag == atom.Br:
		tail.bytes = 1
	default:
		tail.bytes = len(last.Data) - destination(last.Data, max(0, len(last.Data)-tail.bytes), keyName, byWord)
	}
}

func (e editable) replaceSelection(text string) (inserted string, changed bool) {
	tail := *tails.Ensure(e.el)
	*tails.Ensure(e.el) = tailSelection{}
	switch last := e.last(); {
	case tail.all:
		changed = e.el.FirstChild != nil
		e.el.ReplaceAll(nil)
	case tail.bytes == 0 || last == nil:
	case tail.bytes >= len(last.Data):
		changed = true
		last.Remove()
	default:
		changed = true
		last.SetData(last.Data[:len(last.Data)-tail.bytes])
	}
	e.appendText(text)
	return text, changed || text != ""
}

func (e editable) appendText(text string) {
	parent, last := e.el, e.last()
	if last != nil {
		parent = last.Parent
	}
	for i, line := range strings.Split(strings.ReplaceAll(text, "\r\n", "\n"), "\n") {
		if i > 0 {
			parent.Append(e.el.Doc.CreateElement(dom.HTML, "br"))
		}
		switch {
		case line == "":
		case i == 0 && last != nil && last.IsText():
			last.SetData(last.Data + line)
		default:
			parent.Append(e.el.Doc.CreateText(line))
		}
	}
}
