package elementapi

import (
	"github.com/hesod/hesod/engine/bind"
	"github.com/hesod/hesod/engine/dom"
	"github.com/hesod/hesod/internal/weburl"
)

func init() {
	define("HTMLBaseElement", "base", func() []bind.Member {
		// Unlike other URLs, this one is not resolved against the base that it sets.
		return mirrors("target", bind.Accessor("href", func(_ bind.Call, n *dom.Node) any {
			if url, err := weburl.Parse(n.Attr("href"), n.Doc.URL); err == nil {
				return url.String()
			}
			return n.Attr("href")
		}, func(c bind.Call, n *dom.Node) { n.SetAttr("href", c.String(0)) }))
	})
}
