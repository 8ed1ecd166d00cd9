// Package extract turns a document into JSON of a shape that the caller describes.
//
// [Parse] checks a map of names to rules, and [Fields.From] applies it. A rule
// picks elements with a selector and reads each as text, as an attribute, as an
// object of further rules, or, for a table, as rows of objects.
package extract

import (
	"cmp"
	"slices"
	"strings"

	"golang.org/x/net/html/atom"

	"github.com/hesod/hesod/engine/dom"
	"github.com/hesod/hesod/engine/forms"
	"github.com/hesod/hesod/engine/model"
	"github.com/hesod/hesod/engine/style"
	"github.com/hesod/hesod/engine/text"
)

// From reads the fields from within a document's root or an element.
func (f Fields) From(scope *dom.Node) (map[string]any, error) {
	values := make(map[string]any, len(f))
	for _, r := range f {
		var err error
		if values[r.name], err = r.from(scope); err != nil {
			return nil, err
		}
	}
	return values, nil
}

func (r *rule) from(scope *dom.Node) (any, error) {
	matches := []*dom.Node{cmp.Or(documentElementOf(scope), scope)}
	if r.list != nil {
		matches = r.list.AllDeep(scope)
	}
	if r.list != nil && !scope.IsElement() {
		for _, doc := range model.FrameDocuments(scope.Doc) {
			matches = append(matches, r.list.AllDeep(doc.Root)...)
		}
	}
	values := []any{}
	for _, el := range matches {
		if !r.Hidden && r.Attr == "" && !shown(el) {
			continue
		}
		value, err := r.read(el)
		if err != nil || !r.All {
			return value, err
		}
		values = append(values, value)
	}
	if !r.All {
		return nil, nil
	}
	return values, nil
}

func documentElementOf(scope *dom.Node) *dom.Node {
	if scope.IsElement() {
		return nil
	}
	return scope.Doc.DocumentElement()
}

// shown leaves out what a page hides. Elements that no page shows are asked for on purpose.
func shown(el *dom.Node) bool {
	if el.Tag == atom.Option && forms.SelectOf(el) != nil {
		el = forms.SelectOf(el)
	}
	return slices.Contains([]atom.Atom{atom.Title, atom.Meta, atom.Link, atom.Script}, el.Tag) || forms.Is(el, "hidden") || style.Of(el.Doc).Visible(el)
}

func (r *rule) read(el *dom.Node) (any, error) {
	switch {
	case r.Attr != "":
		return r.attribute(el), nil
	case r.fields != nil:
		return r.fields.From(el)
	case r.Table == nil && el.Tag == atom.Table, r.Table != nil && *r.Table:
		return r.rows(el)
	}
	return textOf(el), nil
}

func (r *rule) attribute(el *dom.Node) any {
	value, has := el.LookupAttr(el.AttrName(r.Attr))
	if !has {
		return nil
	}
	if r.Absolute {
		if url, err := el.Doc.ResolveURL(value); err == nil {
			return url.String()
		}
	}
	return value
}

// textOf is what an element shows, which for a control is its state.
func textOf(el *dom.Node) any {
	switch {
	case forms.Is(el, "password"):
		return nil
	case forms.IsCheckable(el):
		return forms.Checked(el)
	case el.Tag == atom.Input || el.Tag == atom.Textarea || el.Tag == atom.Select:
		return forms.Value(el)
	case el.Tag == atom.Script:
		return strings.TrimSpace(el.TextContent())
	case el.Tag == atom.Option || !style.Of(el.Doc).Visible(el):
		return text.Collapse(el.TextContent())
	}
	return strings.TrimSpace(text.Shown(el))
}
