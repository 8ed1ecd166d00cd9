package elementapi

import (
	"github.com/hesod/hesod/engine/bind"
	"github.com/hesod/hesod/engine/webapi/reflected"
)

func init() {
	define("HTMLLinkElement", "link", func() []bind.Member {
		return mirrors("href:url rel media integrity hreflang type imageSrcset imageSizes disabled:bool charset rev target",
			crossOrigin(), referrerPolicy(), fetchPriority(),
			keywords("as", "audio document embed fetch font image json manifest object script style track video worker", ""),
			reflected.TokenList("relList", "rel", "stylesheet", "modulepreload", "preload", "prefetch"),
			reflected.TokenList("sizes", "sizes"),
		)
	})
}
