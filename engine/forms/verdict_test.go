package forms

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"golang.org/x/net/html/atom"

	"github.com/hesod/hesod/engine/dom"
	"github.com/hesod/hesod/engine/markup"
)

func TestAVerdictAgreesWithAWalk(t *testing.T) {
	padding := strings.Repeat("<br>", manyInGroup)
	turns := 0
	for seed := range uint64(150) {
		random := rand.New(rand.NewPCG(seed, 4))
		word := func(words string) string { all := strings.Fields(words); return all[random.IntN(len(all))] }
		doc := markup.ParseDocument(`<fieldset><form>`+padding+`<input required value=a><p><input type=radio name=x required checked><textarea required>a</textarea></p>
			<select required><option>a</option><option></select><fieldset disabled><legend></legend><legend><input required></legend>`+padding+`</fieldset><input></form>
			</fieldset><input type=radio name=x><datalist></datalist>`, nil, false)
		nodes := doc.Body().ElementsWhere(func(n *dom.Node) bool { return n.Tag != atom.Br })
		groups := doc.Body().ElementsWhere(func(n *dom.Node) bool { return n.Tag == atom.Form || n.Tag == atom.Fieldset })
		pick := func() *dom.Node { return nodes[random.IntN(len(nodes))] }
		was := false
		for step := range 60 {
			switch a, b := pick(), pick(); random.IntN(10) {
			case 0:
				_ = a.InsertBefore(b, a.FirstChild) // some would make a cycle
			case 1:
				doc.Body().Append(a)
			case 2:
				a.ToggleAttr(word("required disabled disabled readonly"), random.IntN(3) == 0)
			case 3:
				a.SetAttr(word("type name value class"), word("radio x"))
			case 4:
				if a.Tag == atom.Textarea || a.Tag == atom.Option {
					a.SetTextContent([]string{"", "a"}[random.IntN(2)])
				}
			case 5:
				SetChecked(a, random.IntN(2) == 0)
			case 6:
				SetValue(a, "")
			default:
				for _, n := range nodes {
					if Blocks(n) {
						SetValue(n, "a")
						SetChecked(n, true)
					}
				}
			}
			for _, group := range groups {
				if random.IntN(5) == 0 {
					continue // some changes pile up unread
				}
				want := slices.ContainsFunc(slices.Collect(group.Elements()), Blocks)
				if HoldsInvalid(group) != want {
					t.Fatalf("seed %d, step %d: a %s is not %v", seed, step, group.Name, want)
				}
				if group.Tag == atom.Form && want != was {
					turns, was = turns+1, want
				}
			}
		}
	}
	if turns < 150 {
		t.Errorf("a form's validity turned only %d times", turns)
	}
}
