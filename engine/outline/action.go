package outline

import (
	"cmp"
	"strings"

	"golang.org/x/net/html/atom"

	"github.com/hesod/hesod/engine/dom"
	"github.com/hesod/hesod/engine/forms"
	"github.com/hesod/hesod/engine/input"
	"github.com/hesod/hesod/engine/model"
	"github.com/hesod/hesod/engine/text"
)

const (
	// longestLabel is the most text inside an action's brackets. One that holds more stands before its text.
	longestLabel = 400
	longestHref  = 80
	longestQuery = 16
)

// action writes an element that can be acted on, and reports whether that covers the pieces inside it.
func (w *writer) action(el *dom.Node, from, to int) (covered bool) {
	held := w.inside[el]
	switch {
	case isControl(el), model.Role(el) == "textbox" && w.Conceals(el, el.TextContent()):
		w.line.space()
		w.line.addTag(w.head(el), "", w.name(el))
		w.line.space()
		return true
	case el.Tag == atom.Form, held.kinds&(action|row|region) != 0, held.bytes > longestLabel:
		w.line.addTag(w.head(el), "", text.Collapse(w.masked(el.Attr("aria-label"))))
		w.line.space()
		return false
	}
	spaced, pictures, level := w.flatten(from, to)
	shown, head, named := text.Collapse(spaced), w.head(el), ""
	if level > 0 && w.level == 0 && w.joined == 0 && w.line.blank() {
		w.level = level
	}
	if shown == "" {
		named = cmp.Or(w.ownName(el, pictures), w.name(el))
	} else if aria := text.Collapse(w.masked(el.Attr("aria-label"))); !strings.Contains(strings.ToLower(shown), strings.ToLower(aria)) {
		head += " label=" + Quote(aria)
	}
	if href, linked := el.LookupAttr("href"); shown+named == "" && linked {
		head += " href=" + Quote(hint(w.masked(href)))
	} else if shown+named == "" && el.Name == "a" && !el.HasAttr("onclick") && !el.HasAttr("role") && !el.HasAttr("tabindex") {
		return true // only a place for links to lead to
	}
	if strings.HasPrefix(spaced, " ") {
		w.line.space()
	}
	w.line.addTag(head, shown, named)
	if strings.HasSuffix(spaced, " ") {
		w.line.space()
	}
	return true
}

// hint is enough of a nameless link's address to guess its purpose. [Page.Tag] gives the whole.
func hint(href string) string {
	if at := strings.IndexAny(href, "?#"); at >= 0 && len(href)-at > longestQuery {
		href = Clip(href, at+longestQuery)
	}
	return Clip(strings.TrimPrefix(strings.TrimPrefix(href, "https:"), "http:"), longestHref)
}

func isControl(el *dom.Node) bool {
	return el.Tag == atom.Input || el.Tag == atom.Select || el.Tag == atom.Textarea
}

// flatten gives the text of some pieces on one line, what their images show, and the level of their first heading.
func (w *writer) flatten(from, to int) (shown, pictures string, level int) {
	var words, alts strings.Builder
	for _, p := range w.pieces[from:to] {
		switch words.WriteString(p.Text); {
		case p.Gap != 0:
			words.WriteByte(' ')
		case p.Start != nil:
			alts.WriteString(pictured(p.Start) + " ")
			level = cmp.Or(level, levelOf(p.Start))
		}
	}
	return words.String(), alts.String(), level
}

// ownName is what an action without text says of itself, whole.
func (w *writer) ownName(el *dom.Node, pictures string) string {
	return text.Collapse(w.masked(cmp.Or(strings.TrimSpace(el.Attr("aria-label")), strings.TrimSpace(pictures))))
}

func (w *writer) name(el *dom.Node) string {
	name := model.Name(el)
	// A name that was cut short may end in part of a secret, and a field's own text is its value.
	if w.Mask != nil && strings.HasSuffix(name, "…") || model.Role(el) == "textbox" && el.FirstChild != nil && !hasOwnName(el) {
		return ""
	}
	return w.masked(name)
}

func hasOwnName(el *dom.Node) bool {
	return strings.TrimSpace(el.Attr("aria-label")) != "" || isControl(el) && (el.Attr("name")+el.Attr("placeholder") != "" || len(forms.Labels(el)) > 0)
}

// Tag gives any one element in brackets, with where it leads if it is a link.
func (p *Page) Tag(el *dom.Node) string {
	w := writer{Page: p}
	head := w.head(el)
	if input.CheckDisplayed(el) != nil {
		head += " hidden"
	}
	if url, err := el.Doc.ResolveURL(el.Attr("href")); err == nil && el.HasAttr("href") {
		head += " href=" + Quote(Clip(w.masked(url.String()), longestLabel))
	}
	return bracket(head, w.name(el))
}

// Clip cuts a text, which must be masked already, to about this many bytes.
func Clip(text string, bytes int) string {
	if len(text) <= bytes {
		return text
	}
	return strings.ToValidUTF8(text[:bytes], "") + "…"
}
