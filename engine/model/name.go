package model

import (
	"unicode/utf8"

	"golang.org/x/net/html/atom"

	"github.com/hesod/hesod/engine/dom"
	"github.com/hesod/hesod/engine/forms"
	"github.com/hesod/hesod/engine/text"
)

// Name is what an element is called. It is the first that is not blank of:
// aria-label, aria-labelledby and its labels; a control's alt, a button's
// value, its placeholder and its name; its text; its title; and the alt of an image in it.
func Name(n *dom.Node) string { return nameWords().nameOf(n) }

// nameOf leaves w empty, so that one can serve for a whole page.
func (w *words) nameOf(n *dom.Node) string {
	if name := text.Collapse(n.Attr("aria-label")); name != "" {
		return name
	}
	w.addLabels(n)
	if len(w.text) == 0 {
		if name := controlName(n); name != "" {
			return name
		}
		w.addText(n, nil)
	}
	if len(w.text) == 0 {
		if title := text.Collapse(n.Attr("title")); title != "" {
			return title
		}
		w.addAlt(n)
	}
	return clip(w.take(), nameLength)
}

func (w *words) addLabels(n *dom.Node) {
	for _, id := range dom.Tokens(n.Attr("aria-labelledby")) {
		if label := n.Root().ElementByID(id); label != nil && label.HasAttr("aria-label") {
			w.add(label.Attr("aria-label"))
		} else if label != nil {
			w.addText(label, nil)
		}
	}
	if len(w.text) == 0 {
		for _, label := range forms.Labels(n) {
			w.addText(label, n)
		}
	}
}

func (w *words) addAlt(n *dom.Node) {
	for d := n; d != nil && len(w.text) == 0; d = d.Next(n) {
		if d.Tag == atom.Img || d.Tag == atom.Area {
			w.add(d.Attr("alt"))
		}
	}
}

func controlName(n *dom.Node) string {
	if n.Tag != atom.Input && n.Tag != atom.Textarea && n.Tag != atom.Select {
		return ""
	}
	for _, attr := range []string{"alt", "value", "placeholder", "name"} {
		if name := text.Collapse(n.Attr(attr)); name != "" && (attr != "value" || forms.IsButton(n)) {
			return name
		}
	}
	return ""
}

// nameLength is the most characters in a name made from text.
const nameLength = 120

// nameWords gathers just enough for a name, so that a large form costs no more than a link.
func nameWords() *words {
	return &words{text: make([]byte, 0, nameLength), limit: nameLength * utf8.UTFMax}
}
