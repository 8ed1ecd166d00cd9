package animation

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/hesod/hesod/engine/dom"
	"github.com/hesod/hesod/engine/forms"
	"github.com/hesod/hesod/engine/markup"
)

// stillClock moves only when a test says, and runs no task.
type stillClock struct{ frame int64 }

func (c *stillClock) Timestamp() float64           { return float64(c.frame) * 400 }
func (c *stillClock) Renderings() int64            { return c.frame }
func (c *stillClock) AtFrame(int64, func()) func() { return func() {} }
func (c *stillClock) Queue(func())                 {}

// A sheet gets two of these, with _ for a space, since one that reaches everything would cover for the rest.
const changingRules = `.a{opacity:.5} .a_.b{opacity:.5} .a>p{color:red} .a{color:red} ul.a{--o:.5} .a{display:none} .a+*_.b{opacity:.5}
	.a_*{opacity:.3} [data-s=a]_i{opacity:.5} :is(.a_*).b{opacity:.4} ul:not(.a)_.b{opacity:.5} div:has(.a)_.b{opacity:.5} div:has(>.a){color:red}
	.a{&_.b{opacity:.5}} .a_.b{animation:k_1s} .a_i{transition:all_1s;opacity:.1} .b{animation:k_1s} :checked~ul_.b{animation:k_1s} #a_.b{opacity:.5}
	:focus_i{animation:k_1s} :hover_i{animation:k_1s}
	 p:first-child{display:none} [style*=top]_.b{opacity:.5} i{opacity:var(--no,inherit)} :disabled_i{opacity:.5} .a_::part(p){opacity:.5}
	ul:nth-child(1_of_.a)_.b{opacity:.5} div:has(.a){opacity:.2} ul{opacity:.9}ul.a{opacity:.2}`

// movingPage is changed at random, in the same way for the same seed.
type movingPage struct {
	*rand.Rand
	*Timeline
	clock    stillClock
	elements []*dom.Node
}

func (p *movingPage) word(words string) string {
	all := strings.Fields(words)
	return strings.ReplaceAll(all[p.IntN(len(all))], "_", " ")
}

func newMovingPage(seed int) *movingPage {
	p := &movingPage{Rand: rand.New(rand.NewPCG(uint64(seed), 9))}
	rules := strings.Fields(changingRules)
	sheet := "<style>@keyframes k{} " + strings.ReplaceAll(rules[seed%len(rules)], "_", " ") + p.word(changingRules) +
		p.word(`.b,i{transition:all_1s} .b,i,p{transition:all_1s} i{transition:all_1s}`) + "</style>"
	padding := strings.Repeat("<!---->", 260)
	list := func(more string) string {
		return "<ul>" + padding + "<p class=b></p><p><i></i></p>" + strings.Repeat("<p></p>", 5) + more + "</ul>"
	}
	host := `<div><template shadowrootmode=open>` + sheet + `<style>:host-context(.a) i, ::slotted(.a){color:blue}</style><p class=b part=p></p>` +
		list("") + `<slot></slot></template>` + list("") + `</div>`
	doc := markup.ParseDocument("<!doctype html>"+sheet+"<div><input type=checkbox>"+list("")+list(`<i style="opacity:inherit"></i>`)+
		"</div><fieldset>"+list(host)+"</fieldset>", nil, true)
	Start(doc, &p.clock)
	p.Timeline, p.elements = Of(doc), slices.Collect(doc.Body().DeepElements())
	return p
}

func (p *movingPage) change() {
	el := p.elements[p.IntN(len(p.elements))]
	for large := p.IntN(4) > 0; large && !hasManyBelow(el); {
		el = p.elements[p.IntN(len(p.elements))]
	}
	switch p.IntN(24) {
	case 0:
		added := p.doc.CreateElement(dom.HTML, p.word("p i"), dom.Attr{Name: "class", Value: p.word("b c")})
		el.Insert(added, el.FirstChild)
		p.elements = append(p.elements, added)
	case 1:
		_ = el.InsertBefore(p.elements[p.IntN(len(p.elements))], nil) // some would make a cycle
	case 2:
		box := p.elements[1]
		forms.SetChecked(box, !forms.Checked(box))
	case 3:
		*[]**dom.Node{&p.doc.Focused, &p.doc.Hovered}[p.IntN(2)] = el
	case 4:
		el.ToggleAttr(p.word("hidden disabled"), p.IntN(3) == 0)
	case 5, 6:
		el.SetAttr("style", p.word("top:1px color:green opacity:.7 --o:.2 opacity:inherit"))
	case 7, 8:
		el.SetAttr(p.word("data-s data-s id"), p.word("a b"))
	case 9, 10:
		p.clock.frame++
	default:
		el.SetAttr("class", p.word("a a c d b"))
	}
}

func (p *movingPage) describe() (all []string) {
	for _, a := range p.current {
		all = append(all, fmt.Sprint(slices.Index(p.elements, a.Effect.Target), a.Kind, a.Name, a.from, a.to, a.start, a.PlayState()))
	}
	return all
}

func TestARouteFindsWhatAWholeSearchDoes(t *testing.T) {
	started := 0
	for seed := range 4 * len(strings.Fields(changingRules)) {
		routed, plain := newMovingPage(seed), newMovingPage(seed)
		for step := range 60 {
			routed.census.searched, plain.census.searched = math.MaxInt32, 0
			for _, p := range []*movingPage{routed, plain} {
				if seed%3 > 0 && step == seed%5 {
					p.Listen()
				}
				for p.change(); p.IntN(3) == 0; {
					p.change()
				}
				p.Restyle()
			}
			if got, want := routed.describe(), plain.describe(); !slices.Equal(got, want) {
				t.Fatalf("seed %d, step %d:\ngot  %q\nwant %q", seed, step, got, want)
			}
		}
		started += len(plain.current)
	}
	if started < 1000 {
		t.Errorf("only %d animations started", started)
	}
}

func TestALoopOverAnAncestorStopsSearchingItsRows(t *testing.T) {
	for _, sheet := range []string{".a li{color:red}", "li{transition:all 1s} .a{top:0} .a b{color:red}"} {
		doc := markup.ParseDocument("<style>"+sheet+"</style><ul><b></b>"+strings.Repeat("<li>", 1000), nil, true)
		Start(doc, &stillClock{})
		for i := range 100 {
			doc.Body().FirstChild.SetAttr("class", []string{"a", "b"}[i%2])
			Of(doc).Restyle()
		}
		if c := Of(doc).census; c.unsure == nil || c.searched > 0 {
			t.Errorf("%s: %d elements were searched since the census", sheet, c.searched)
		}
	}
}

func TestARouteIsNotTakenPastWhatReachesFar(t *testing.T) {
	mark := func(selected string) func(*dom.Document) {
		return func(doc *dom.Document) { doc.Root.ElementByID(selected).SetAttr("class", "a") }
	}
	for sheet, change := range map[string]func(*dom.Document){
		"div:has(.a){color:red}":                         mark("list"),
		".a+div{color:red}":                              mark("before"),
		"ul.a{opacity:.5} li{opacity:var(--no,inherit)}": mark("list"),
		":hover li{animation:k 1s}":                      func(doc *dom.Document) { doc.Hovered = doc.Root.ElementByID("list") },
		":focus li{animation:k 1s}":                      func(doc *dom.Document) { doc.Focused = doc.Root.ElementByID("list") },
	} {
		doc := markup.ParseDocument("<style>@keyframes k{} li{transition:color 1s,opacity 1s}"+sheet+"</style><p id=before></p><div><ul id=list>"+strings.Repeat("<li>", 300), nil, true)
		Start(doc, &stillClock{})
		timeline := Of(doc)
		timeline.Listen()
		for i := range 3 {
			if timeline.census.searched = math.MaxInt32; i == 2 {
				change(doc)
			}
			doc.Root.ElementByID("list").SetAttr("title", fmt.Sprint(i))
			timeline.Restyle()
		}
		if len(timeline.current) != 300 {
			t.Errorf("%s started %d, want 300", sheet, len(timeline.current))
		}
	}
}
