package selector

import (
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/hesod/hesod/engine/dom"
	"github.com/hesod/hesod/engine/markup"
)

func TestHasOnAWideAnchorFollowsChanges(t *testing.T) {
	random := rand.New(rand.NewPCG(5, 6))
	doc := markup.ParseDocument("<!doctype html><p></p><ul>"+strings.Repeat("<li><i></i>", longSearch)+"</ul>", nil, false)
	anchor, outside := doc.Body().LastChild, doc.Body().FirstChild
	var marked []*dom.Node
	for step := range 400 {
		if len(marked) > random.IntN(6) {
			marked[0].Remove()
			marked = marked[1:]
		}
		el := doc.CreateElement(dom.HTML, []string{"b", "u"}[random.IntN(2)])
		[]*dom.Node{anchor, anchor.FirstChild, outside}[random.IntN(3)].Append(el)
		marked = append(marked, el)
		marked[random.IntN(len(marked))].SetAttr([]string{"class", "id", "lang"}[random.IntN(3)], []string{"a", "A", "z"}[random.IntN(3)])
		for _, text := range []string{".a", "> .a", "#a", "[lang=a]", "b", "li > u", "b + u", "> b ~ .a", "+ b", ":not(li, i)"} {
			l := ParseRule(":has("+text+")", nil, nil)
			check := func() {
				var plain Matcher
				if want := plain.leadsTo(l.selectors[0].compounds[0].tests[0].list.selectors[0].compounds, anchor); l.Matches(anchor) != want {
					t.Fatalf("step %d: :has(%s) is not %v", step, text, want)
				}
			}
			check()
			doc.Suppose(map[*dom.Node][]dom.Attr{el: {{Name: "class", Value: "a"}}, marked[0]: nil}, check)
		}
	}
	if wideAnchors.Get(anchor) == nil {
		t.Error("the anchor never counted as wide")
	}
}

func TestARouterLeavesOutOnlyWhatCannotMatch(t *testing.T) {
	random := rand.New(rand.NewPCG(7, 8))
	name := func() string { return "c" + strconv.Itoa(random.IntN(30)) }
	doc := dom.NewDocument(nil)
	var router Router[int, struct{}]
	var stops []*Stop[int, struct{}]
	spared := 0
	for step := range 3000 {
		x := &Index[int]{}
		texts := []string{"." + name(), "." + name() + ", #" + name(), "p." + name(), ":is(." + name() + ")", "." + name() + "::after", ":not(." + name() + ")"}
		x.Add(ParseRule(texts[random.IntN(len(texts))], nil, nil), 0)
		stops = append(stops, &Stop[int, struct{}]{Index: x})
		router.Add(stops[len(stops)-1])
		for len(stops) > 0 && random.IntN(10) < 3+step/300%2*4 {
			i := random.IntN(len(stops))
			router.Remove(stops[i])
			stops = slices.Delete(stops, i, i+1)
		}
		var subject Subject
		subject.Reset(doc.CreateElement(dom.HTML, "p", dom.Attr{Name: "class", Value: name() + " " + name()}, dom.Attr{Name: "id", Value: name()}), Filter{})
		matching := func(among []*Stop[int, struct{}]) (found []*Stop[int, struct{}]) {
			for _, stop := range among {
				note := func(int, Specificity) { found = append(found, stop) }
				stop.Index.Match(&Matcher{}, &subject, note)
				stop.Index.MatchPseudo(&Matcher{}, &subject, "after", note)
			}
			return found
		}
		routed := router.Route(&subject)
		if spared += len(stops) - len(routed); !slices.Equal(matching(routed), matching(stops)) {
			t.Fatalf("step %d: %d match, want %d", step, len(matching(routed)), len(matching(stops)))
		}
	}
	if spared == 0 {
		t.Error("no index was ever left out")
	}
}
