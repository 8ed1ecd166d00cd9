package engine

import (
	"slices"
	"strings"

	"golang.org/x/net/html/atom"

	"github.com/hesod/hesod/engine/dom"
	"github.com/hesod/hesod/engine/forms"
	"github.com/hesod/hesod/engine/model"
	"github.com/hesod/hesod/engine/selector"
	"github.com/hesod/hesod/engine/style"
	"github.com/hesod/hesod/engine/text"
	"github.com/hesod/hesod/internal/fault"
)

// mostCandidates bounds the matches that the error of an ambiguous locator lists.
const mostCandidates = 20

// Locator picks elements; every test that it gives must hold.
type Locator struct {
	Text      string `json:"text,omitempty" help:"Part of the element's name or text, in any case."`
	Selector  string `json:"selector,omitempty" help:"A CSS selector; it reaches into open shadow roots and frames."`
	AriaLabel string `json:"aria_label,omitempty" help:"Part of the aria-label, in any case."`
	// DashedAriaLabel is heso's other spelling.
	DashedAriaLabel string `json:"aria-label,omitempty" cli:"-" help:"The same as aria_label."`
	Label           string `json:"label,omitempty" help:"Part of the text of the control's label, in any case."`
	Nth             *int   `json:"nth,omitempty" help:"Which of several matches, from 0."`
}

// String shows the locator in a message.
func (l Locator) String() string {
	var tests []string
	for _, test := range [][2]string{{"text", l.Text}, {"selector", l.Selector}, {"aria_label", l.AriaLabel}, {"label", l.Label}} {
		if test[1] != "" {
			tests = append(tests, test[0]+" `"+test[1]+"`")
		}
	}
	return strings.Join(tests, ", ")
}

// Select gives the elements that a CSS selector matches, inside open shadow roots and displayed frames too.
func (p *Page) Select(css string) ([]*dom.Node, error) { return p.selectSome(Locator{Selector: css}) }

// Exists reports whether Select would give any element.
func (p *Page) Exists(css string) (bool, error) {
	matches, err := p.selectSome(Locator{Selector: css, Nth: new(0)})
	return len(matches) > 0, err
}

// selectSome gives the matches of a locator that has a selector, and looks no further than its nth.
func (p *Page) selectSome(l Locator) (matches []*dom.Node, err error) {
	list, err := selector.Parse(l.Selector)
	if err != nil {
		return nil, fault.Input("invalid_selector", "`%s` is not a valid CSS selector", l.Selector)
	}
	for _, doc := range p.documents() {
		for n := range list.Deep(doc.Root) {
			if !l.accepts(n) {
				continue
			}
			if matches = append(matches, n); l.Nth != nil && len(matches) > *l.Nth {
				return matches, nil
			}
		}
	}
	return matches, nil
}

func (p *Page) locate(l Locator, suits func(*dom.Node) bool) (*dom.Node, error) {
	matches, err := p.match(l)
	switch {
	case err != nil:
		return nil, err
	case l.Nth != nil && *l.Nth < len(matches):
		return matches[*l.Nth], nil
	case l.Nth != nil && len(matches) > 0:
		return nil, fault.Input(notMatched, "no element matched locator %s: `nth` is %d and there are %d", l, *l.Nth, len(matches))
	case len(matches) == 0:
		return nil, fault.Input(notMatched, "no element matched locator %s", l)
	}
	matches = prefer(matches, func(n *dom.Node) bool { return style.Of(n.Doc).Visible(n) })
	if l.Selector == "" {
		matches = prefer(prefer(matches, suits), func(n *dom.Node) bool { return l.holds(n, model.Name(n), strings.EqualFold) })
	} else {
		// A selector was written for one document, and an advertisement must not make it ambiguous.
		matches = prefer(matches, func(n *dom.Node) bool { return n.Doc == p.Window.Doc })
	}
	if len(matches) == 1 {
		return matches[0], nil
	}
	candidates := []map[string]string{}
	for _, action := range p.Describe(matches[:min(len(matches), mostCandidates)]) {
		candidates = append(candidates, map[string]string{"ref": action.Ref, "role": action.Role, "tag": action.Tag, "name": action.Name})
	}
	return nil, fault.Input("ambiguous_locator", "ambiguous: %d elements matched locator %s; narrow it, or give `nth` or a ref", len(matches), l).
		With("candidates", candidates)
}

// prefer keeps the elements that pass a test, unless none does.
func prefer(elements []*dom.Node, test func(*dom.Node) bool) []*dom.Node {
	if len(elements) < 2 {
		return elements
	}
	if passed := slices.DeleteFunc(slices.Clone(elements), func(n *dom.Node) bool { return !test(n) }); len(passed) > 0 {
		return passed
	}
	return elements
}

func (p *Page) match(l Locator) (matches []*dom.Node, err error) {
	if l.Selector != "" {
		return p.selectSome(l)
	}
	for n, name := range model.Names(p.Window.Doc, p.Refs()) {
		if l.holds(n, name, containsFold) {
			matches = append(matches, n)
		}
	}
	// A form's name is all its text, which must not hide the div with a click listener in it.
	if !slices.ContainsFunc(matches, func(n *dom.Node) bool { return n.Tag != atom.Form }) {
		for _, doc := range p.documents() {
			for n := range doc.Root.DeepElements() {
				if n.Tag != atom.Script && n.Tag != atom.Style && n.Tag != atom.Title && n.Tag != atom.Form && l.holds(n, n.ChildText(), containsFold) {
					matches = append(matches, n)
				}
			}
		}
	}
	return matches, nil
}

// accepts applies the other tests to an element that the selector found. The text may be in its content or in its name.
func (l Locator) accepts(n *dom.Node) bool {
	if l.Text == "" {
		return l.holds(n, "", containsFold)
	}
	return l.holds(n, n.TextContent(), containsFold) || l.holds(n, model.Name(n), containsFold)
}

// holds applies the locator's tests of text, each through fits.
func (l Locator) holds(n *dom.Node, name string, fits func(have, want string) bool) bool {
	passes := func(have, want string) bool { return want == "" || fits(text.Collapse(have), text.Collapse(want)) }
	return passes(name, l.Text) && passes(n.Attr("aria-label"), l.AriaLabel) &&
		(l.Label == "" || slices.ContainsFunc(labelTexts(n), func(label string) bool { return passes(label, l.Label) }))
}

func labelTexts(n *dom.Node) []string {
	texts := []string{n.Attr("aria-label")}
	for _, id := range dom.Tokens(n.Attr("aria-labelledby")) {
		if label := n.Root().ElementByID(id); label != nil {
			texts = append(texts, label.TextContent())
		}
	}
	for _, label := range forms.Labels(n) {
		texts = append(texts, label.TextContent())
	}
	return texts
}

func containsFold(have, want string) bool {
	return strings.Contains(strings.ToLower(have), strings.ToLower(want))
}
