package forms

import (
	"fmt"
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

func TestALargeFormIsJudgedAsByAWalk(t *testing.T) {
	turns := 0
	for seed := range uint64(100) {
		random := rand.New(rand.NewPCG(seed, 5))
		word := func(words string) string { all := strings.Fields(words); return all[random.IntN(len(all))] }
		radio := "<input type=radio name=x><input type=radio name=y required>"
		doc := markup.ParseDocument(radio+`<form id=f>`+strings.Repeat("<output></output>", manyInGroup)+radio+`<p>`+radio+`</p></form><form id=g>`+radio, nil, false)
		form := doc.Root.ElementByID("f")
		nodes := doc.Body().ElementsWhere(func(n *dom.Node) bool { return n.Tag != atom.Output })
		outside := doc.CreateElement(dom.HTML, "select") // a change inside one is told as a change of it, too
		doc.Body().Append(outside)
		was := false
		for step := range 100 {
			switch n := nodes[random.IntN(len(nodes))]; random.IntN(12) {
			case 0:
				_ = []*dom.Node{form, doc.Body(), outside}[random.IntN(3)].InsertBefore(n, nil) // some would make a cycle
			case 1:
				n.SetAttr(word("form id"), word("f f g"))
			case 2:
				n.SetAttr("name", word("x y"))
			case 3:
				n.SetAttr("type", word("radio radio checkbox"))
			case 4:
				n.ToggleAttr(word("required checked disabled"), random.IntN(2) == 0)
			case 5, 6:
				SetChecked(n, random.IntN(2) == 0)
			default:
				for _, n := range nodes {
					if Blocks(n) {
						SetChecked(n, true)
					}
				}
			}
			holds := slices.ContainsFunc(slices.Collect(form.Elements()), Blocks)
			want := slices.DeleteFunc(slices.Clone(Elements(form)), func(n *dom.Node) bool { return !Blocks(n) })
			if got := Validate(form); !slices.Equal(got, want) || HoldsInvalid(form) != holds {
				t.Fatalf("seed %d, step %d: %d controls are invalid, want %d; one inside is: %v", seed, step, len(got), len(want), holds)
			}
			if holds != was {
				turns, was = turns+1, holds
			}
		}
	}
	if turns < 300 {
		t.Errorf("the form's validity turned only %d times", turns)
	}
}

func BenchmarkValidityAfterEachChoice(b *testing.B) {
	for _, size := range []int{1_000, 10_000} {
		var source strings.Builder
		for i := range size {
			fmt.Fprintf(&source, "<input type=radio name=r%d checked required>", i/2)
		}
		form := markup.ParseDocument("<form>"+source.String(), nil, false).Body().FirstChild
		b.Run(fmt.Sprint(size), func(b *testing.B) {
			for b.Loop() {
				for n := range form.Elements() {
					if SetChecked(n, true); HoldsInvalid(form) || len(Validate(form)) > 0 {
						b.Fatalf("group %s made the form invalid", n.Attr("name"))
					}
				}
			}
		})
	}
}
