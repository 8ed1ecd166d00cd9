package engine

import (
	"encoding/json"
	"slices"

	"github.com/hesod/hesod/engine/dom"
	"github.com/hesod/hesod/engine/host"
	"github.com/hesod/hesod/engine/markup"
	"github.com/hesod/hesod/engine/model"
	"github.com/hesod/hesod/engine/text"
	"github.com/hesod/hesod/engine/window"
)

// URL is the document's address.
func (p *Page) URL() string { return p.Window.Doc.URL.String() }

// Text is what a person sees.
func (p *Page) Text() string { return text.Visible(p.Window.Doc) }

func (p *Page) numbered() *model.Refs {
	p.Refs().Update(p.Window.Doc)
	return p.Refs()
}

// RefOf gives any element's ref.
func (p *Page) RefOf(element *dom.Node) string { return p.numbered().Assign(element) }

// Describe gives any elements as actions.
func (p *Page) Describe(elements []*dom.Node) []model.Action {
	return model.Describe(elements, p.numbered())
}

// Actions lists what can be acted on, numbering what is new. The list must not be changed.
func (p *Page) Actions() []model.Action { return model.Actions(p.Window.Doc, p.Refs()) }

// PeekActions is Actions with no effect on later numbering, for a look that is not a step.
func (p *Page) PeekActions() []model.Action {
	refs := p.Refs().Clone()
	if p.browser.heso {
		refs.Reset()
	}
	return slices.DeleteFunc(slices.Clone(model.Actions(p.Window.Doc, refs)), func(a model.Action) bool { return p.browser.heso && !a.Heso })
}

// Forms lists the forms and their controls.
func (p *Page) Forms() []model.Form { return model.Forms(p.Window.Doc, p.Refs()) }

// Embedded is the data that the server put in a page's markup.
type Embedded struct {
	InlineData map[string]json.RawMessage  `json:"inline_data,omitempty" help:"JSON that the served HTML holds in scripts."`
	DataAttrs  map[string][]model.DataAttr `json:"data_attrs,omitempty" help:"JSON that the served HTML holds in data-* attributes."`

	read bool
}

// Embedded reads the served HTML, since frameworks remove their data from the document as they start.
func (p *Page) Embedded() Embedded {
	w := p.Window
	embedded := window.Part[Embedded](w)
	if !embedded.read {
		doc := w.Doc
		if w.RanScript() && doc.ContentType == "text/html" {
			doc = markup.ParseDocument(w.Source, doc.URL, true)
		}
		*embedded = Embedded{model.InlineData(doc), model.DataAttrs(doc), true}
	}
	return *embedded
}

// Framework names what the page was built with.
func (p *Page) Framework() string {
	return model.Framework(p.Window.Source, p.Embedded().InlineData, p.Window.Doc)
}

// Cookies lists the cookies that the page's script could read.
func (p *Page) Cookies() []host.Cookie { return p.Group.Host.Cookies(p.URL(), false) }

// PartialReason says why the page may not be what was asked for, or is "ok".
func (p *Page) PartialReason() string {
	w := p.Window
	status := model.Status{Source: w.Source, ContentType: w.Response.MIME(), HTTPStatus: w.Response.Status, Doc: w.Doc}
	for _, failed := range slices.Backward(w.FailedScripts) {
		status.FirstFailure = failed.Reason
		status.InlineCrashed = status.InlineCrashed || failed.URL == nil
	}
	return model.PartialReason(status)
}
