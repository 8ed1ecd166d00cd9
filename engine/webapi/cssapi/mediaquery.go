package cssapi

import (
	"github.com/hesod/hesod/engine/bind"
	"github.com/hesod/hesod/engine/css"
	"github.com/hesod/hesod/engine/dom"
	"github.com/hesod/hesod/engine/webapi/domapi"
)

// mediaQuery never fires change, since the screen never does.
type mediaQuery struct {
	dom.Target
	media string
}

func init() {
	bind.Extend("Window", func() []bind.Member {
		return []bind.Member{bind.Static("matchMedia", 1, func(c bind.Call) any {
			return &mediaQuery{media: dom.TrimSpace(c.String(0))}
		})}
	})
	bind.DefineFor[*mediaQuery](bind.Interface{Name: "MediaQueryList", Parent: "EventTarget", Members: func() []bind.Member {
		return append(domapi.Handlers("change"),
			bind.Getter("media", func(_ bind.Call, q *mediaQuery) any { return q.media }),
			bind.Getter("matches", func(_ bind.Call, q *mediaQuery) any { return css.MatchMedia(q.media) }),
			olderSpelling("addListener", "addEventListener"),
			olderSpelling("removeListener", "removeEventListener"),
		)
	}})
}

func olderSpelling(name, of string) bind.Member {
	return bind.Void(name, 1, func(c bind.Call, q *mediaQuery) { c.Apply(c.Wrap(q).Get(of), q, "change", c.Arg(0)) })
}
