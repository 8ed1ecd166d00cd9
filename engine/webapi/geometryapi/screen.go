package geometryapi

import (
	"strings"

	"github.com/hesod/hesod/engine/bind"
	"github.com/hesod/hesod/engine/dom"
	"github.com/hesod/hesod/engine/webapi/domapi"
	"github.com/hesod/hesod/engine/window"
)

type screen struct{ orientation orientation }

type orientation struct{ dom.Target }

func init() {
	bind.Extend("Window", func() []bind.Member {
		members := append(scrolling("scroll scrollTo scrollBy"),
			fixed("innerWidth", viewport.width), fixed("innerHeight", viewport.height),
			fixed("outerWidth", viewport.width), fixed("outerHeight", viewport.height),
			fixed("devicePixelRatio", 1),
			bind.Getter("screen", func(_ bind.Call, w *window.Window) any { return window.Part[screen](w) }),
		)
		for name := range strings.FieldsSeq("scrollX scrollY pageXOffset pageYOffset screenX screenY screenLeft screenTop") {
			members = append(members, zero(name))
		}
		return members
	})
	bind.DefineFor[*screen](bind.Interface{Name: "Screen", Members: func() []bind.Member {
		return []bind.Member{
			fixed("width", viewport.width), fixed("height", viewport.height),
			fixed("availWidth", viewport.width), fixed("availHeight", viewport.height),
			zero("availLeft"), zero("availTop"), fixed("colorDepth", 24), fixed("pixelDepth", 24),
			bind.Getter("orientation", func(_ bind.Call, s *screen) any { return &s.orientation }),
		}
	}})
	bind.DefineFor[*orientation](bind.Interface{Name: "ScreenOrientation", Parent: "EventTarget", Members: func() []bind.Member {
		return append(domapi.Handlers("change"), fixed("type", "landscape-primary"), zero("angle"))
	}})
}
