package window

import (
	"slices"
	"strings"

	"github.com/hesod/hesod/engine/animation"
	"github.com/hesod/hesod/engine/dom"
)

// framePeriod is the time between two renderings, in milliseconds.
const framePeriod = 16

// UntilFrame is the time to the window's next rendering, in milliseconds.
func (w *Window) UntilFrame() int64 { return w.untilFrameAfter(0) }

func (w *Window) untilFrameAfter(delay int64) int64 {
	return delay + framePeriod - (w.Scope.Now()+delay-w.TimeOrigin)%framePeriod
}

// Renderings counts the window's renderings.
func (w *Window) Renderings() int64 { return (w.Scope.Now() - w.TimeOrigin) / framePeriod }

// AtFrame runs a task at the first rendering that is more than delay milliseconds away, unless stop is called.
func (w *Window) AtFrame(delay int64, task func()) (stop func()) {
	return w.Scope.After(w.untilFrameAfter(delay), task).Stop
}

// noteHandlers starts animations for an element whose markup listens to them.
func (w *Window) noteHandlers(element *dom.Node) {
	listens := func(attr dom.Attr) bool {
		return strings.HasPrefix(attr.Name, "on") && animation.IsEventType(attr.Name[2:])
	}
	if !w.Group.NoScripts && slices.ContainsFunc(element.Attrs, listens) {
		w.Realm()
		animation.Of(w.Doc).Listen()
	}
}
