package animationapi

import (
	"github.com/hesod/hesod/engine/animation"
	"github.com/hesod/hesod/engine/bind"
	"github.com/hesod/hesod/engine/dom"
	"github.com/hesod/hesod/engine/webapi/webidl"
	"github.com/hesod/hesod/engine/window"
)

func init() {
	bind.Define(bind.Interface{Name: "AnimationTimeline", Members: func() []bind.Member {
		return []bind.Member{bind.Getter("currentTime", func(_ bind.Call, t *animation.Timeline) any { return t.Now() })}
	}})
	bind.DefineFor[*animation.Timeline](bind.Interface{Name: "DocumentTimeline", Parent: "AnimationTimeline"})

	getAnimations := func() []bind.Member {
		return []bind.Member{bind.Method("getAnimations", 0, func(c bind.Call, n *dom.Node) any {
			subtree := !n.IsElement() || c.Flag(0, "subtree")
			return animation.Of(n.Doc).Animations(n, subtree)
		})}
	}
	for _, name := range []string{"Document", "ShadowRoot", "Element"} {
		bind.Extend(name, getAnimations)
	}
	bind.Extend("Document", func() []bind.Member {
		return []bind.Member{bind.Getter("timeline", func(_ bind.Call, n *dom.Node) any { return animation.Of(n.Doc) })}
	})
	bind.Extend("Element", func() []bind.Member {
		return []bind.Member{bind.Method("animate", 1, func(c bind.Call, n *dom.Node) any {
			a := timelineOf(c).New(newEffect(c, n))
			a.ID = webidl.TextOption(c, 1, "id", "")
			c.Check(a.Play())
			return a
		})}
	})
}

func timelineOf(c bind.Call) *animation.Timeline { return animation.Of(window.Of(c).Doc) }
