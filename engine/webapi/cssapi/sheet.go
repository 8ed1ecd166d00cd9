package cssapi

import (
	"golang.org/x/net/html/atom"

	"github.com/hesod/hesod/engine/bind"
	"github.com/hesod/hesod/engine/css"
	"github.com/hesod/hesod/engine/dom"
	"github.com/hesod/hesod/engine/style"
	"github.com/hesod/hesod/engine/webapi/webidl"
	"github.com/hesod/hesod/engine/window"
	"github.com/hesod/hesod/engine/wrapped"
	"github.com/hesod/hesod/internal/weaklist"
	"github.com/hesod/hesod/internal/weburl"
)

// sheet is a CSSStyleSheet: a style or link element's, or else one that script constructed.
type sheet struct {
	wrapped.Value
	owner *dom.Node
	// source is the owner's text that this sheet was made from.
	source   string
	list     *ruleList
	disabled bool
	// The rest are a constructed sheet's.
	media    string
	adopters weaklist.List[adopted]
}

var sheetSlot dom.Slot[*sheet]

func init() {
	bind.Define(bind.Interface{Name: "StyleSheet", Members: styleSheetMembers})
	bind.DefineFor[*sheet](bind.Interface{
		Name: "CSSStyleSheet", Parent: "StyleSheet", Members: sheetMembers,
		Construct: func(c bind.Call) any {
			return &sheet{disabled: c.Flag(0, "disabled"), media: webidl.TextOption(c, 0, "media", "")}
		},
	})
	for _, name := range []string{"HTMLStyleElement", "HTMLLinkElement", "SVGStyleElement"} {
		bind.Extend(name, func() []bind.Member {
			return []bind.Member{bind.Getter("sheet", func(_ bind.Call, n *dom.Node) any { return sheetOf(n) })}
		})
	}
	bind.Extend("HTMLStyleElement", func() []bind.Member {
		return []bind.Member{bind.Accessor("disabled",
			func(_ bind.Call, n *dom.Node) any { return sheetOf(n) != nil && sheetOf(n).disabled },
			func(c bind.Call, n *dom.Node) {
				if s := sheetOf(n); s != nil {
					setDisabled(c, s)
				}
			})}
	})
}

// sheetOf is an element's sheet, which is a new one whenever its text has changed; nil if it has none.
func sheetOf(n *dom.Node) *sheet {
	isLink := n.Tag == atom.Link
	if !n.Connected() || n.Name != "style" && (!isLink || !dom.HasToken(dom.Lower(n.Attr("rel")), "stylesheet")) {
		return nil
	}
	source := style.Of(n.Doc).Source(n)
	if isLink && source == "" {
		return nil
	}
	kept := sheetSlot.Ensure(n)
	if *kept == nil || (*kept).source != source {
		*kept = &sheet{owner: n, source: source}
	}
	return *kept
}

func styleSheetMembers() []bind.Member {
	return []bind.Member{
		bind.Getter("type", func(bind.Call, *sheet) any { return "text/css" }),
		bind.Getter("ownerNode", func(_ bind.Call, s *sheet) any { return s.owner }),
		bind.Getter("parentStyleSheet", func(bind.Call, *sheet) any { return nil }),
		bind.Getter("href", func(_ bind.Call, s *sheet) any {
			if url := s.url(); url != nil {
				return url.String()
			}
			return nil
		}),
		bind.Getter("title", func(_ bind.Call, s *sheet) any {
			if s.owner == nil || s.owner.Attr("title") == "" {
				return nil
			}
			return s.owner.Attr("title")
		}),
		webidl.Same("media", func(_ bind.Call, s *sheet) any { return s.mediaList() }),
		bind.Accessor("disabled", func(_ bind.Call, s *sheet) any { return s.disabled }, setDisabled),
	}
}

func sheetMembers() []bind.Member {
	return append(ruleListMembers(readableRules),
		bind.Getter("rules", func(c bind.Call, s *sheet) any { return readableRules(c, s) }),
		bind.Getter("ownerRule", func(bind.Call, *sheet) any { return nil }),
		bind.Void("removeRule", 0, func(c bind.Call, s *sheet) { readableRules(c, s).remove(c, c.Uint(0)) }),
		bind.Method("addRule", 0, func(c bind.Call, s *sheet) any {
			list := readableRules(c, s)
			index := list.rules.Len()
			if c.Has(2) {
				index = c.Uint(2)
			}
			list.insert(c, c.String(0)+"{"+c.String(1)+"}", index)
			return -1
		}),
		bind.Void("replaceSync", 1, func(c bind.Call, s *sheet) { c.Check(s.replace(c.String(0))) }),
		webidl.AsyncMethod("replace", func(c bind.Call, s *sheet) any {
			c.Check(s.replace(c.String(0)))
			return s
		}),
	)
}

// url is a linked sheet's address, or nil.
func (s *sheet) url() *weburl.URL {
	if !s.owner.Is(atom.Link) {
		return nil
	}
	url, _ := s.owner.Doc.ResolveURL(s.owner.Attr("href"))
	return url
}

func (s *sheet) mediaList() any {
	if s.owner != nil {
		return &mediaList{get: func() string { return s.owner.Attr("media") }, set: func(media string) { s.owner.SetAttr("media", media) }}
	}
	return &mediaList{get: func() string { return s.media }, set: func(media string) {
		s.media = media
		s.publish()
	}}
}

// readableRules keeps a page from reading another origin's sheet that was not shared with it.
func readableRules(c bind.Call, s *sheet) *ruleList {
	if url := s.url(); url != nil && url.IsHTTP() && url.Origin() != window.Of(c).Origin && !s.owner.HasAttr("crossorigin") {
		c.Check(dom.Throw("SecurityError", "Cannot access rules"))
	}
	return s.rules()
}

func (s *sheet) rules() *ruleList {
	if s.list == nil {
		s.list = &ruleList{sheet: s}
		s.list.fill(css.Rules(s.source))
	}
	return s.list
}

func setDisabled(c bind.Call, s *sheet) {
	s.disabled = c.Bool(0)
	if s.owner != nil {
		style.Of(s.owner.Doc).SetDisabled(s.owner, s.disabled)
	} else {
		s.publish()
	}
}

func (s *sheet) replace(source string) error {
	if s.owner != nil {
		return dom.Throw("NotAllowedError", "Only a constructed sheet can be replaced.")
	}
	s.rules().fill(css.Rules(source))
	s.publish()
	return nil
}

// publish hands the rules to the cascade.
func (s *sheet) publish() {
	if s.owner != nil && sheetOf(s.owner) == s {
		style.Of(s.owner.Doc).SetRules(s.owner, &s.rules().texts)
	}
	for a := range s.adopters.All() {
		a.publish()
	}
}
