package elementapi

import (
	"slices"

	"github.com/hesod/hesod/engine/bind"
	"github.com/hesod/hesod/engine/dom"
	"github.com/hesod/hesod/engine/webapi/reflected"
	"github.com/hesod/hesod/engine/webapi/urlparts"
	"github.com/hesod/hesod/internal/weburl"
)

func init() {
	define("HTMLAnchorElement", "a", func() []bind.Member {
		return append(hyperlinkMembers(), mirrors("hreflang type charset name rev", textMember((*dom.Node).TextContent))...)
	})
	define("HTMLAreaElement", "area", func() []bind.Member { return mirrors("alt noHref:bool", hyperlinkMembers()...) })
}

// linkURL is nil if the element has no href, or one that does not parse.
func linkURL(n *dom.Node) *weburl.URL {
	if href, present := n.LookupAttr("href"); present {
		if url, err := n.Doc.ResolveURL(href); err == nil {
			return url
		}
	}
	return nil
}

func hyperlinkMembers() []bind.Member {
	read := func(get func(*weburl.URL) string, fallback string) func(bind.Call, *dom.Node) any {
		return func(_ bind.Call, n *dom.Node) any {
			if url := linkURL(n); url != nil {
				return get(url)
			}
			return fallback
		}
	}
	members := mirrors("href:url target download ping rel coords shape",
		referrerPolicy(),
		reflected.TokenList("relList", "rel", "noreferrer", "noopener", "opener"),
		bind.Getter("origin", read((*weburl.URL).Origin, "")),
		bind.Method("toString", 0, func(c bind.Call, n *dom.Node) any { return read((*weburl.URL).String, n.Attr("href"))(c, n) }),
	)
	for _, part := range slices.Concat(urlparts.Address, urlparts.Credentials) {
		fallback := ""
		if part.Name == "protocol" {
			fallback = ":"
		}
		members = append(members, bind.Accessor(part.Name, read(part.Get, fallback), func(c bind.Call, n *dom.Node) {
			if value, url := c.String(0), linkURL(n); url != nil {
				n.SetAttr("href", url.With(part.Name, value).String())
			}
		}))
	}
	return members
}
