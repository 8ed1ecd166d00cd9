package selector

import (
	"fmt"
	"slices"
	"testing"

	"github.com/hesod/hesod/engine/dom"
	"github.com/hesod/hesod/engine/markup"
)

func TestACrowdOffersOnlyWhatTheAncestorsCallFor(t *testing.T) {
	const count = 2000
	var index Index[int]
	var lists []*List
	for i := range count {
		lists = append(lists, ParseRule(fmt.Sprintf([]string{".c%d span", "#c%d > span", ".c%d + p span", ".c%d > i ~ span"}[i%4], i), nil, nil))
		index.Add(lists[i], i)
	}
	for _, depth := range []int{1, count} {
		doc := dom.NewDocument(nil)
		at := doc.Root
		for i := range depth {
			parent := doc.CreateElement(dom.HTML, "p", dom.Attr{Name: "class", Value: "c4 c1000 c1002 c1003 c1000"}, dom.Attr{Name: "id", Value: fmt.Sprint("c", 501+i)})
			at.Append(parent)
			at = parent
		}
		span := doc.CreateElement(dom.HTML, "span")
		at.Append(doc.CreateElement(dom.HTML, "i"))
		at.Append(span)

		var subject Subject
		var got, want []int
		subject.Reset(span, AnyAncestors())
		index.Match(&Matcher{}, &subject, func(rule int, _ Specificity) { got = append(got, rule) })
		for i, list := range lists {
			if list.Matches(span) {
				want = append(want, i)
			}
		}
		if slices.Sort(got); !slices.Equal(got, want) || len(want) < 3 {
			t.Errorf("at depth %d, got %v, want %v", depth, got, want)
		}
		offered := 0
		index.crowds[keyOf(byTag, "span")].offer(&Matcher{}, &subject, func(entries []entry[int]) { offered += len(entries) })
		if depth == 1 && offered > 10 {
			t.Errorf("%d selectors were offered", offered)
		}
	}
}

func TestAnIndexFindsScopedAndWrappedSelectors(t *testing.T) {
	shapes := []string{".row[data-v-%d]", `[data-k="K%d" i]`, "p[_ng-%d]", ":where(div > .c%d)", `.row[lang][data-k=k%d]`, `[data-k^=k%d]`}
	var index Index[int]
	var lists []*List
	for i := range 300 * len(shapes) {
		lists = append(lists, ParseRule(fmt.Sprintf(shapes[i%len(shapes)], i/len(shapes)), nil, nil))
		index.Add(lists[i], i)
	}
	for _, i := range []int{3, 200, 299} {
		doc := markup.ParseDocument(fmt.Sprintf(`<div><p class="row c%[1]d" data-v-%[1]d _ng-%[1]d data-k=k%[1]d lang>`, i), nil, false)
		el := doc.Body().FirstChild.FirstChild
		var subject Subject
		var got, want []int
		subject.Reset(el, AnyAncestors())
		index.Match(&Matcher{}, &subject, func(rule int, _ Specificity) { got = append(got, rule) })
		for i, list := range lists {
			if list.Matches(el) {
				want = append(want, i)
			}
		}
		if slices.Sort(got); !slices.Equal(got, want) || len(want) < len(shapes) {
			t.Errorf("got %v, want %v", got, want)
		}
	}
}
