package animationapi

import (
	"cmp"
	"math"

	"github.com/dop251/goja"

	"github.com/hesod/hesod/engine/animation"
	"github.com/hesod/hesod/engine/bind"
	"github.com/hesod/hesod/engine/dom"
	"github.com/hesod/hesod/engine/webapi/domapi"
	"github.com/hesod/hesod/engine/webapi/webidl"
	"github.com/hesod/hesod/engine/window"
)

func init() {
	bind.Classify(func(a *animation.Animation) string {
		return map[string]string{"": "Animation", "animation": "CSSAnimation", "transition": "CSSTransition"}[a.Kind]
	})
	bind.Define(bind.Interface{Name: "Animation", Parent: "EventTarget", Members: animationMembers, Construct: func(c bind.Call) any {
		return timelineOf(c).New(cmp.Or(bind.NullableArg[*animation.Effect](c, 0, "AnimationEffect"), &animation.Effect{}))
	}})
	for _, kind := range [][2]string{{"CSSAnimation", "animationName"}, {"CSSTransition", "transitionProperty"}} {
		bind.Define(bind.Interface{Name: kind[0], Parent: "Animation", Members: func() []bind.Member {
			return []bind.Member{bind.Getter(kind[1], func(_ bind.Call, a *animation.Animation) any { return a.Name })}
		}})
	}
	domapi.DefineEvent("AnimationPlaybackEvent", "Event", "currentTime", nil, "timelineTime", nil)
}

func animationMembers() []bind.Member {
	action := func(name string, act func(*animation.Animation) error) bind.Member {
		return bind.Void(name, 0, func(c bind.Call, a *animation.Animation) { c.Check(act(a)) })
	}
	setRate := func(c bind.Call, a *animation.Animation) { a.SetRate(c.Finite(c.Arg(0))) }
	return append(domapi.Handlers("finish", "cancel"),
		bind.Accessor("id", func(_ bind.Call, a *animation.Animation) any { return a.ID }, func(c bind.Call, a *animation.Animation) { a.ID = c.String(0) }),
		bind.Accessor("effect", func(_ bind.Call, a *animation.Animation) any { return a.Effect }, func(c bind.Call, a *animation.Animation) {
			a.SetEffect(cmp.Or(bind.NullableArg[*animation.Effect](c, 0, "AnimationEffect"), &animation.Effect{}))
		}),
		bind.Getter("timeline", func(_ bind.Call, a *animation.Animation) any { return a.Timeline() }),
		timeMember("startTime", (*animation.Animation).StartTime, (*animation.Animation).SetStartTime),
		timeMember("currentTime", (*animation.Animation).CurrentTime, (*animation.Animation).Seek),
		bind.Accessor("playbackRate", func(_ bind.Call, a *animation.Animation) any { return a.Rate() }, setRate),
		bind.Void("updatePlaybackRate", 1, setRate),
		bind.Getter("playState", func(_ bind.Call, a *animation.Animation) any { return a.PlayState() }),
		// With nothing to draw, an animation is ready as soon as it is asked to play.
		bind.Getter("pending", func(bind.Call, *animation.Animation) any { return false }),
		webidl.Same("ready", func(c bind.Call, a *animation.Animation) any {
			return webidl.Promised(c.Realm, func() any { return a })
		}),
		bind.Getter("finished", finished),
		action("play", (*animation.Animation).Play),
		action("pause", (*animation.Animation).Pause),
		action("finish", (*animation.Animation).Finish),
		action("reverse", func(a *animation.Animation) error {
			a.SetRate(-a.Rate())
			return a.Play()
		}),
		bind.Void("cancel", 0, func(_ bind.Call, a *animation.Animation) { a.Cancel() }),
		action("commitStyles", (*animation.Animation).CommitStyles),
	)
}

// nullable is a time as script sees it.
func nullable(time float64) any {
	if math.IsNaN(time) {
		return nil
	}
	return time
}

func timeMember(name string, get func(*animation.Animation) float64, set func(*animation.Animation, float64)) bind.Member {
	return bind.Accessor(name, func(_ bind.Call, a *animation.Animation) any { return nullable(get(a)) }, func(c bind.Call, a *animation.Animation) {
		if bind.IsNullish(c.Arg(0)) {
			set(a, math.NaN())
		} else {
			set(a, c.Finite(c.Arg(0)))
		}
	})
}

// finished gives the same promise until the animation is canceled or starts again.
func finished(c bind.Call, a *animation.Animation) any {
	realm := c.Realm
	// The promise is kept in a box, since what is kept cannot be replaced.
	box := c.Kept(a, "finished", func() any { return c.VM.CreateObject(nil) }).(*goja.Object)
	if promise := box.Get("promise"); promise != nil {
		return promise
	}
	promise := webidl.NewDeferred(realm)
	c.Check(box.Set("promise", promise.Promise))
	if a.PlayState() == animation.Finished {
		promise.Resolve(a)
	}
	a.Changed = func(state string) {
		if state != animation.Finished {
			realm.Check(box.Delete("promise"))
			a.Changed = nil
		}
		// The tree may be in the middle of a change, when no script may run.
		window.Of(c).Queue(func() {
			realm.Turn(func() {
				if state == animation.Idle {
					promise.RejectQuietly(realm.Thrown(dom.Throw("AbortError", "The user aborted a request.")))
				} else {
					promise.Resolve(a)
				}
			})
		})
	}
	return promise.Promise
}
