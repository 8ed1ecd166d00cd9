package style

import (
	"strings"

	"golang.org/x/net/html/atom"

	"github.com/hesod/hesod/engine/css"
	"github.com/hesod/hesod/engine/dom"
	"github.com/hesod/hesod/internal/weburl"
)

// owner is what is kept on a style or link element.
type owner struct {
	source string
	// url is where a linked sheet came from.
	url *weburl.URL
	// rules replaces source once script has edited the sheet.
	rules    *Rules
	disabled bool
	// sheets is nil until it is needed.
	sheets []*sheet
	// edited is nil until the element's text has been changed by whole rules.
	edited *editedText
	// read is how far source is known to be the element's text.
	read readText
}

var owners dom.Slot[owner]

func isOwner(n *dom.Node) bool {
	return n.Tag == atom.Style || n.Tag == atom.Link || n.Tag == 0 && n.Name == "style" && n.NS == dom.SVG
}

func (o *owner) parsed() []*sheet {
	switch {
	case o.rules != nil:
		return o.rules.parsed()
	case o.edited != nil:
		return o.edited.pieces.parsed()
	case o.sheets == nil && o.source != "":
		o.sheets = []*sheet{sheetOf(o.source)}
	}
	return o.sheets
}

func (o *owner) appendSources(sources []source) []source {
	if !o.disabled {
		for _, sheet := range o.parsed() {
			sources = append(sources, source{sheet, o.url})
		}
	}
	return sources
}

// applies reports whether the attributes of a style or link element let its sheet apply.
func applies(el *dom.Node) bool {
	kind, _, _ := strings.Cut(dom.Lower(el.Attr("type")), ";")
	if el.Tag == atom.Link {
		rel := dom.Lower(el.Attr("rel"))
		if !dom.HasToken(rel, "stylesheet") || dom.HasToken(rel, "alternate") || el.HasAttr("disabled") {
			return false
		}
	}
	return (kind == "" || kind == "text/css") && css.MatchMedia(el.Attr("media"))
}

// SetLinked gives a link element the sheet that arrived from url.
func (s *Styles) SetLinked(link *dom.Node, source string, url *weburl.URL) {
	s.ownerChanged(link)
	*owners.Ensure(link) = owner{source: source, url: url}
}

// Source is the text of a style or link element's sheet, before any [Styles.SetRules].
func (s *Styles) Source(el *dom.Node) string { return ownerOf(el).source }

// SetRules replaces the rules of a style or link element's sheet, until the
// element gets another text. Call it again after each edit of them.
func (s *Styles) SetRules(el *dom.Node, rules *Rules) {
	ownerOf(el).rules = rules
	s.ownerChanged(el)
}

// SetDisabled turns a style or link element's sheet off or on.
func (s *Styles) SetDisabled(el *dom.Node, disabled bool) {
	ownerOf(el).disabled = disabled
	s.ownerChanged(el)
}

// SetAdopted says that the adopted sheets of a document's root or a shadow root have changed.
// It asks for them only when a style is next needed.
func (s *Styles) SetAdopted(root *dom.Node, adopted func() []*Rules) {
	sc := scopes.Ensure(root)
	if sc.adopted, sc.adoptedStale = adopted, true; root.Connected() {
		s.sheetsChanged()
	}
}

func (s *Styles) sheetsChanged() {
	s.newEra()
	s.doc.Version++ // an earlier watcher may have read a style since the change
}

func (s *Styles) ownerChanged(el *dom.Node) { s.ownerChangedIn(el, el) }

// ownerChangedIn is for an owner that has joined, left or changed in the tree that holds member.
func (s *Styles) ownerChangedIn(member, el *dom.Node) {
	if sc := scopes.Get(member.Root()); sc != nil {
		sc.unsettle(el)
	}
	s.sheetsChanged()
}

// watch lets sheets and styles outlive the changes that do not touch them.
func (s *Styles) watch() {
	s.watching = true
	changed := func(n *dom.Node) {
		if n != nil && isOwner(n) {
			s.ownerChanged(n)
		}
	}
	s.doc.Watch(&dom.Watcher{
		Touched: s.forget,
		ChildrenChanged: func(change dom.ChildChange) {
			if s.hasSubtrees {
				s.forgetSubtrees(s.elements[change.Parent])
			}
			if len(change.Removed) > 0 || change.Next != nil {
				rewritten(change.Parent)
			}
			changed(change.Parent)
			for _, moved := range [...][]*dom.Node{change.Removed, change.Added} {
				for _, top := range moved {
					for n := top; n != nil; n = n.Next(top) {
						if isOwner(n) {
							s.ownerChangedIn(change.Parent, n)
						}
					}
				}
			}
		},
		AttrChanged: func(change dom.AttrChange) { changed(change.Element) },
		DataChanged: func(n *dom.Node, _ string) {
			rewritten(n.Parent)
			changed(n.Parent)
		},
		Adopted: func(n *dom.Node, _ *dom.Document) {
			rewritten(n)
			if sc := scopes.Get(n); sc != nil {
				sc.styles = nil // it will not hear of changes there
			}
		},
	})
}
