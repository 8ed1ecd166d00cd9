// Package animation keeps the time of animations and transitions, so that the
// events and promises that pages wait for come when they would in a browser.
//
// Nothing is drawn, so only a transition between two numbers is interpolated.
// Any other is at once what it leads to, and an [Animation] shows only once it
// has ended and fills. CSS is searched for motion only where the tree has
// changed, and only when the page listens for such events or measures something.
package animation

import (
	"math"
	"slices"
	"strings"

	"github.com/hesod/hesod/engine/css"
	"github.com/hesod/hesod/engine/dom"
	"github.com/hesod/hesod/engine/wrapped"
)

// Clock is what a timeline needs of its window.
type Clock interface {
	// Timestamp is the time in milliseconds, and Renderings how many there have been.
	Timestamp() float64
	Renderings() int64
	// AtFrame runs a task at the first rendering that is more than delay milliseconds away.
	AtFrame(delay int64, task func()) (stop func())
	Queue(task func())
}

// Timeline holds the animations of one document. That of a document that runs no script is nil, and does nothing.
type Timeline struct {
	wrapped.Value
	doc   *dom.Document
	clock Clock
	// current lists those that have yet to end or that fill, oldest first.
	current []*Animation
	// byTarget holds the same by element; nil when it is out of date.
	byTarget map[*dom.Node]*onTarget
	// transitioning has the values that elements are held at on the way through transitions.
	transitioning map[*dom.Node][]css.Declaration
	// restless lists those whose transitions have changed since the time shownAt, when all were last shown.
	restless  []*dom.Node
	shownAt   float64
	listening bool
	changes
	census census

	wakeAt float64
	stop   func()
}

var timelines dom.Slot[Timeline]

// Start gives a document its timeline.
func Start(doc *dom.Document, clock Clock) {
	t := timelines.Ensure(doc.Root)
	*t = Timeline{doc: doc, clock: clock, wakeAt: math.Inf(1), changes: changes{frame: clock.Renderings()}}
	t.transitioning = map[*dom.Node][]css.Declaration{}
	doc.Watch(&dom.Watcher{ChildrenChanged: t.childrenChanged, AttrChanged: t.attrChanged, Disconnected: t.disconnected})
}

// Of gives a document's timeline, or nil.
func Of(doc *dom.Document) *Timeline { return timelines.Get(doc.Root) }

// Now is the timeline's time, in milliseconds.
func (t *Timeline) Now() float64 { return t.clock.Timestamp() }

// IsEventType reports whether CSS animations or transitions fire events of this type.
func IsEventType(name string) bool {
	return strings.HasPrefix(name, "animation") || strings.HasPrefix(name, "transition") || strings.HasPrefix(name, "webkit")
}

// Listen starts to follow CSS animations. Those that the document already has start now.
func (t *Timeline) Listen() {
	if t != nil && !t.listening {
		t.age()
		t.listening, t.searchAll = true, true
		t.census.drop()
		t.wakeIn(0)
	}
}

// Animations lists what is running on an element, or fills there. With below, n may be any node, and that is so for all in it too.
func (t *Timeline) Animations(n *dom.Node, below bool) []*Animation {
	if t == nil {
		return nil
	}
	t.Listen()
	t.Restyle()
	among := t.current
	if !below {
		among = t.currentOn(n)
	}
	return slices.DeleteFunc(slices.Clone(among), func(a *Animation) bool { return !a.relevant() || !n.Contains(a.Effect.Target) })
}

// wakeIn makes sure of a tick at the first rendering after delay.
func (t *Timeline) wakeIn(delay float64) {
	const longest = 1 << 40
	if at := t.Now() + delay; at < t.wakeAt && delay < longest {
		if t.stop != nil {
			t.stop()
		}
		t.wakeAt, t.stop = at, t.clock.AtFrame(int64(delay), t.tick)
	}
}

func (t *Timeline) tick() {
	t.wakeAt, t.stop = math.Inf(1), nil
	t.Restyle()
	for _, a := range slices.Clone(t.current) {
		a.announce()
		a.catchUp()
	}
	t.current = slices.DeleteFunc(t.current, func(a *Animation) bool {
		a.listed = a.relevant() || a.PlayState() == Running || a.unannounced()
		return !a.listed
	})
	t.byTarget = nil
}
