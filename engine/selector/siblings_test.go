package selector

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/hesod/hesod/engine/dom"
	"github.com/hesod/hesod/engine/markup"
)

func TestALongRowOfSiblingsFollowsChanges(t *testing.T) {
	random := rand.New(rand.NewPCG(9, 10))
	doc := markup.ParseDocument("<!doctype html><ul>"+strings.Repeat("<li class=r><i></i></li> ", 3*longSearch)+"</ul>", nil, false)
	list := doc.Body().FirstChild
	marked := func(el *dom.Node) bool { return el.Attr("class") == "a" }
	shown := func(el *dom.Node) bool { return !el.HasAttr("hidden") }
	count := func(among []*dom.Node, test func(*dom.Node) bool) int {
		return len(slices.DeleteFunc(slices.Clone(among), func(el *dom.Node) bool { return !test(el) }))
	}
	var marks []*dom.Node
	for step := range 300 {
		rows := list.ElementsWhere(func(el *dom.Node) bool { return el.Parent == list })
		row := rows[random.IntN(len(rows))]
		switch random.IntN(6) {
		case 0:
			list.Insert(doc.CreateElement(dom.HTML, "li"), row)
		case 1:
			row.Remove()
		case 2:
			row.ToggleAttr("hidden", shown(row))
		case 3:
			_ = list.InsertBefore(rows[max(0, slices.IndexFunc(rows, marked))], row) // the place is always a child
		default:
			if marks = append(marks, []*dom.Node{row, row, row.Next(nil)}[random.IntN(3)]); len(marks) > 1+step/100 {
				marks[0].RemoveAttr("class")
				marks = marks[1:]
			}
			if mark := marks[len(marks)-1]; mark.IsElement() {
				mark.SetAttr("class", "a")
			}
		}
		rows = list.ElementsWhere(func(el *dom.Node) bool { return el.Parent == list })
		for text, skipped := range map[string]int{"ul > :nth-child(2n)": 1, "ul > :nth-last-child(2n)": len(rows) % 2} {
			if all := ParseRule(text, nil, nil).All(list); len(all) != len(rows)/2 || all[len(all)-1] != rows[skipped+2*(len(all)-1)] {
				t.Fatalf("step %d: %s gives %d of %d", step, text, len(all), len(rows))
			}
		}
		for range 3 {
			i := random.IntN(len(rows))
			el, before, after := rows[i], rows[:i], rows[i+1:]
			for _, c := range []struct {
				text string
				want bool
			}{
				{".a ~ li", count(before, marked) > 0},
				{"ul > .a ~ .a ~ li", count(before, marked) > 1},
				{".a:not([hidden]) ~ *", count(before, func(el *dom.Node) bool { return marked(el) && shown(el) }) > 0},
				{":has(~ .a)", count(after, marked) > 0},
				{":has(~ .a ~ .a)", count(after, marked) > 1},
				{":nth-child(odd of :not([hidden]))", shown(el) && count(before, shown)%2 == 0},
				{":nth-last-child(odd of :not([hidden]))", shown(el) && count(after, shown)%2 == 0},
				{":nth-child(odd of :not(.a))", !marked(el) && (i-count(before, marked))%2 == 0},
				{":nth-child(odd of * + *)", i%2 == 1},
			} {
				if ParseRule(c.text, nil, nil).Matches(el) != c.want {
					t.Fatalf("step %d: %s is not %v for row %d", step, c.text, c.want, i)
				}
			}
		}
	}
	if len(countedChildren.Value(list)) != 2 || len(holderLists.Value(list)) == 0 {
		t.Error("the rows were not followed")
	}
}
