package elementapi

import (
	"github.com/hesod/hesod/engine/bind"
	"github.com/hesod/hesod/engine/webapi/reflected"
)

func init() {
	define("HTMLIFrameElement", "iframe", func() []bind.Member {
		return mirrors(`src:url srcdoc name allow allowFullscreen:bool width height align scrolling frameBorder
			longDesc:url marginHeight:null marginWidth:null`,
			referrerPolicy(), loading(), reflected.TokenList("sandbox", "sandbox"),
			// Frames are not loaded, so each is like one that is not connected.
			always("contentWindow", nil), always("contentDocument", nil),
		)
	})
}
