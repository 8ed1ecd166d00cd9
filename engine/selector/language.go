package selector

import (
	"golang.org/x/net/html/atom"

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
			return el.ContentDirection()
		}
	}
	return "ltr"
}
