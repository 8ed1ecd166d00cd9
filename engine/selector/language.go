package selector

import (
	"golang.org/x/net/html/atom"
	"golang.org/x/text/unicode/bidi"

	"github.com/hesod/hesod/engine/dom"
)

// Language is the language tag that el has or inherits, or "".
func Language(el *dom.Node) string {
	for ; el != nil; el = el.ParentOrHost() {
		if i := el.AttrIndexNS(dom.XML, "lang"); i >= 0 {
			return el.Attrs[i].Value
		}
		if lang, ok := el.LookupAttr("lang"); ok {
			return lang
		}
	}
	return ""
}

// Direction is el's directionality as :dir() sees it: "ltr" or "rtl".
func Direction(el *dom.Node) string {
	for ; el != nil; el = el.ParentOrHost() {
		switch dir := dom.Lower(el.Attr("dir")); {
		case dir == "ltr" || dir == "rtl":
			return dir
		case dir == "auto" || el.Is(atom.Bdi):
			return textDirection(el.TextContent())
		}
	}
	return "ltr"
}

// textDirection is that of the first letter that has one.
func textDirection(text string) string {
	for _, r := range text {
		switch properties, _ := bidi.LookupRune(r); properties.Class() {
		case bidi.L:
			return "ltr"
		case bidi.R, bidi.AL:
			return "rtl"
		}
	}
	return "ltr"
}
