package animation

import (
	"math/rand/v2"
	"strconv"
	"testing"

	"github.com/hesod/hesod/engine/css"
	"github.com/hesod/hesod/engine/dom"
	"github.com/hesod/hesod/engine/markup"
	"github.com/hesod/hesod/engine/style"
)

// A search of all animations for each element would make about 10^11 steps.
func TestAnimationsAreFoundByElement(t *testing.T) {
	doc, timeline := dom.NewDocument(nil), &Timeline{}
	for range 400_000 {
		a := &Animation{Effect: &Effect{Target: doc.CreateElement(dom.HTML, "p")}}
		timeline.list(a)
		if found := timeline.currentOn(a.Effect.Target); len(found) != 1 || found[0] != a {
			t.Fatalf("got %v", found)
		}
	}
}

func TestWhatFillsAnElementIsWhatAllItsAnimationsSay(t *testing.T) {
	random, clock := rand.New(rand.NewPCG(2, 3)), &stillClock{}
	filled := 0
	for range 200 {
		doc := markup.ParseDocument("<p>", nil, true)
		Start(doc, clock)
		timeline, el := Of(doc), doc.Body().FirstChild
		for step := range 20 {
			if random.IntN(4) == 0 {
				clock.frame++
			}
			a := timeline.New(&Effect{
				Target: el, Timing: Timing{Duration: 600, Iterations: 1, Fill: "forwards"},
				Keyframes: []Keyframe{{Offset: 1, Values: []css.Declaration{{Name: "order", Value: strconv.Itoa(step + 1)}}}},
			})
			if len(timeline.current) > random.IntN(4) {
				a = timeline.current[random.IntN(len(timeline.current))]
			}
			if a.PlayState() != Idle && random.IntN(2) == 0 {
				a.Cancel()
			} else if err := []func() error{a.Play, a.Play, a.Finish}[random.IntN(3)](); err != nil {
				t.Fatal(err)
			}
			if random.IntN(5) == 0 {
				clock.frame++
				timeline.tick()
			}
			want := "0"
			for _, a := range timeline.current {
				if a.PlayState() == Finished {
					want, filled = a.Values()[0].Value, filled+1
				}
			}
			if got := style.Of(doc).Value(el, "order"); got != want {
				t.Fatalf("step %d: the order is %s, want %s", step, got, want)
			}
		}
	}
	if filled == 0 {
		t.Error("nothing ever filled")
	}
}
