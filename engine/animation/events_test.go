package animation

import (
	"slices"
	"testing"

	"github.com/hesod/hesod/engine/dom"
	"github.com/hesod/hesod/engine/markup"
)

func TestEventsThatAreDueOutliveTheirEffect(t *testing.T) {
	doc := markup.ParseDocument("<style>p{transition:opacity 1s} .a{opacity:.5}</style><p>", nil, true)
	Start(doc, &stillClock{})
	timeline, el := Of(doc), doc.Body().FirstChild
	timeline.Listen()
	timeline.tick()
	el.SetAttr("class", "a")
	a := timeline.Animations(el, false)[0]
	var heard []string
	want := []string{"transitionrun", "transitionstart"}
	for _, eventType := range want {
		el.Listeners().SetHandler(eventType, nil, func(e *dom.Event) {
			heard = append(heard, e.Type)
			a.SetEffect(&Effect{})
		})
	}
	if timeline.tick(); !slices.Equal(heard, want) {
		t.Errorf("heard %v, want %v", heard, want)
	}
}
