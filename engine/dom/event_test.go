package dom_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/hesod/hesod/engine/dom"
	"github.com/hesod/hesod/engine/markup"
)

func TestDispatchThroughAShadowTree(t *testing.T) {
	body := parse(`<div id=host><b id=light></b></div>`)
	host := body.FirstChild
	root, _ := host.AttachShadow(dom.ShadowInit{Closed: true})
	root.Append(markup.ParseFragment(root, `<p id=inner><slot id=slot></slot></p>`))
	var log []string
	for _, n := range []*dom.Node{host, root.FirstChild} {
		for _, capture := range []bool{false, true} {
			n.Listeners().Add(&dom.Listener{Type: "x", Capture: capture, Handle: func(e *dom.Event) {
				log = append(log, fmt.Sprint(n.Attr("id"), ">", e.Target.(*dom.Node).Attr("id"), e.Phase, len(e.ComposedPath())))
			}})
		}
	}
	fire := func(target *dom.Node, flags dom.Flags) string {
		log = nil
		dom.Fire(target, "x", flags)
		return strings.Join(log, ", ")
	}
	want(t, "slotted", fire(host.FirstChild, dom.Bubbles), "host>light1 5, inner>light1 8, inner>light3 8, host>light3 5")
	want(t, "composed", fire(root.FirstChild, dom.Composed), "host>host2 4, inner>inner2 6, inner>inner2 6, host>host2 4")
	want(t, "kept inside", fire(root.FirstChild, dom.Bubbles), "inner>inner2 2, inner>inner2 2")
}

func TestListenersChangedDuringDispatch(t *testing.T) {
	var target dom.Target
	var log string
	listener := func(name string, also func(*dom.Event)) *dom.Listener {
		return &dom.Listener{Type: "x", Callback: name, Handle: func(e *dom.Event) {
			log += name
			also(e)
		}}
	}
	removed, added := listener("r", func(*dom.Event) {}), listener("a", (*dom.Event).PreventDefault)
	first := listener("f", func(e *dom.Event) {
		e.PreventDefault()
		target.Listeners().Remove(removed)
		target.Listeners().Add(added)
	})
	first.Once, first.Passive = true, true
	target.Listeners().Add(first)
	target.Listeners().Add(removed)
	want(t, "a passive listener cannot cancel", dom.Fire(&target, "x", dom.Cancelable), true)
	want(t, "another can", dom.Fire(&target, "x", dom.Cancelable), false)
	want(t, "calls", log, "fa")
}

func TestAbortReachesDependents(t *testing.T) {
	var source dom.AbortSignal
	dependent := dom.AnySignal(dom.AnySignal(&source), &source)
	var log []string
	source.OnAbort(func() { log = append(log, fmt.Sprint("step ", dependent.Aborted)) })
	dependent.Listeners().Add(&dom.Listener{Type: "abort", Handle: func(*dom.Event) { log = append(log, "event") }})
	source.Abort("why")
	source.Abort("again")
	want(t, "order", strings.Join(log, ", "), "step true, event")
	want(t, "reason", dependent.Reason, "why")
}

// A search or a copy of the list for each listener would make about 10^11 steps.
func TestVeryManyListeners(t *testing.T) {
	const count = 300_000
	target, heard := &dom.Target{}, 0
	for i := range 2 * count {
		target.Listeners().Add(&dom.Listener{Type: "x", Callback: i % count, Once: true, Handle: func(*dom.Event) { heard++ }})
	}
	target.Listeners().Remove(target.Listeners().Find("x", 7, false))
	dom.Dispatch(target, &dom.Event{Type: "x"})
	if heard != count-1 || target.Listeners().Has("x") {
		t.Errorf("%d listeners heard it, and some are left: %v", heard, target.Listeners().Has("x"))
	}
}

// A target with many listeners indexes them, which must change nothing.
func TestListenersAgreeWithAList(t *testing.T) {
	type entry struct {
		eventType string
		callback  int // -1 for the handler
	}
	random := rand.New(rand.NewPCG(1, 2))
	for range 3 {
		var model, heard []entry
		target := &dom.Target{}
		l := target.Listeners()
		for range 3000 {
			e := entry{string(rune('a' + random.IntN(4))), random.IntN(150) - 1}
			handle := func(*dom.Event) { heard = append(heard, e) }
			if random.IntN(3) == 0 {
				model, handle = slices.DeleteFunc(model, func(other entry) bool { return other == e }), nil
			} else if !slices.Contains(model, e) {
				model = append(model, e)
			}
			switch {
			case e.callback < 0:
				l.SetHandler(e.eventType, random.Int(), handle)
			case handle == nil:
				l.Remove(l.Find(e.eventType, e.callback, false))
			default:
				l.Add(&dom.Listener{Type: e.eventType, Callback: e.callback, Handle: handle})
			}
			heard = nil
			dom.Dispatch(target, &dom.Event{Type: e.eventType})
			wanted := slices.DeleteFunc(slices.Clone(model), func(other entry) bool { return other.eventType != e.eventType })
			if !slices.Equal(heard, wanted) || l.Has(e.eventType) != (len(wanted) > 0) {
				t.Fatalf("heard %v, want %v", heard, wanted)
			}
		}
	}
}
