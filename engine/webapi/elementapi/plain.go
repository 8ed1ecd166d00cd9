package elementapi

import (
	"github.com/hesod/hesod/engine/bind"
	"github.com/hesod/hesod/engine/dom"
	"github.com/hesod/hesod/engine/webapi/domapi"
	"github.com/hesod/hesod/engine/webapi/reflected"
)

// plainElements have nothing but reflected attributes, written as [mirrors] reads them.
var plainElements = []struct{ name, tags, attributes string }{
	{"HTMLBRElement", "br", "clear"},
	{"HTMLDListElement", "dl", "compact:bool"},
	{"HTMLDataElement", "data", "value"},
	{"HTMLDirectoryElement", "dir", "compact:bool"},
	{"HTMLDivElement", "div", "align"},
	{"HTMLEmbedElement", "embed", "src:url type width height align name"},
	{"HTMLFontElement", "font", "color:null face size"},
	{"HTMLFrameElement", "frame", "name scrolling src:url frameBorder longDesc:url noResize:bool marginHeight:null marginWidth:null"},
	{"HTMLHRElement", "hr", "align color noShade:bool size width"},
	{"HTMLHeadElement", "head", ""},
	{"HTMLHeadingElement", "h1 h2 h3 h4 h5 h6", "align"},
	{"HTMLHtmlElement", "html", "version"},
	{"HTMLMarqueeElement", "marquee", "behavior bgColor direction height hspace:uint trueSpeed:bool vspace:uint width"},
	{"HTMLMenuElement", "menu", "compact:bool"},
	{"HTMLMetaElement", "meta", "name httpEquiv=http-equiv content media scheme"},
	{"HTMLModElement", "ins del", "cite:url dateTime"},
	{"HTMLObjectElement", "object", `data:url type width height useMap align archive code declare:bool
		hspace:uint standby vspace:uint codeBase:url codeType border:null`},
	{"HTMLParagraphElement", "p", "align"},
	{"HTMLParamElement", "param", "name value type valueType"},
	{"HTMLPictureElement", "picture", ""},
	{"HTMLQuoteElement", "blockquote q", "cite:url"},
	{"HTMLSourceElement", "source", "src:url type srcset sizes media width:uint height:uint"},
	{"HTMLSpanElement", "span", ""},
	{"HTMLStyleElement", "style", "media type"},
	{"HTMLTableCaptionElement", "caption", "align"},
	{"HTMLTimeElement", "time", "dateTime"},
	{"HTMLUListElement", "ul", "compact:bool type"},
}

func init() {
	for _, e := range plainElements {
		define(e.name, e.tags, func() []bind.Member { return mirrors(e.attributes) })
	}
	define("HTMLBodyElement", "body", func() []bind.Member {
		return mirrors("text:null link:null vLink:null aLink:null bgColor:null background", domapi.Handlers(dom.WindowHandlers...)...)
	})
	define("HTMLFrameSetElement", "frameset", func() []bind.Member {
		return mirrors("cols rows", domapi.Handlers(dom.WindowHandlers...)...)
	})
	define("HTMLLIElement", "li", func() []bind.Member { return mirrors("type", reflected.Int("value", 0)) })
	define("HTMLOListElement", "ol", func() []bind.Member {
		return mirrors("reversed:bool type compact:bool", reflected.Int("start", 1))
	})
	define("HTMLPreElement", "pre listing xmp", func() []bind.Member { return []bind.Member{reflected.Int("width", 0)} })
	define("HTMLTitleElement", "title", func() []bind.Member { return []bind.Member{textMember((*dom.Node).ChildText)} })
	define("HTMLMapElement", "map", func() []bind.Member {
		return mirrors("name", domapi.ListGetter("areas", "HTMLCollection", func(n *dom.Node) dom.List { return n.ElementsByTagNameNS(dom.HTML, "area") }))
	})
}
