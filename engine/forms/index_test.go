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

func TestIndexesAgreeWithAWalk(t *testing.T) {
	for seed := range uint64(600) {
		random := rand.New(rand.NewPCG(seed, 3))
		word := func(words string) string { all := strings.Fields(words); return all[random.IntN(len(all))] }
		doc := markup.ParseDocument(`<table><form id=a><tr><td><input name=x></table></form><form id=b><fieldset><input type=radio name=x><img name=y></fieldset>
			<label for=x><input id=x type=radio name=x form=a></label><x-y name=y></x-y></form><div><label><select multiple><optgroup><option><option selected></optgroup><option></select>`, nil, false)
		nodes := slices.Collect(doc.Body().Elements())
		pick := func() *dom.Node { return nodes[random.IntN(len(nodes))] }
		for step := range 200 {
			// A move that would make no tree is refused.
			switch a, b := pick(), pick(); random.IntN(12) {
			case 0, 1:
				_ = a.InsertBefore(b, a.FirstChild)
			case 2:
				_ = a.MoveBefore(b, nil)
			case 3:
				doc.Body().Append(a)
			case 4:
				a.Remove()
			case 5:
				a.RemoveAttr(word("form id name required for"))
			case 6:
				a.SetAttr(word("type required"), word("radio image"))
			case 7:
				if a.Tag == atom.Form {
					a.SetAttr("id", word("a b"))
				} else {
					a.SetAttr("form", word("a b"))
				}
			case 8:
				switch a.Tag {
				case 0:
					DeclareCustom(a)
				case atom.Option:
					SetSelected(a, !Selected(a))
				}
			default:
				a.SetAttr(word("id name for"), word("x y"))
			}
			for _, n := range nodes {
				if step%10 > 6 {
					break // some changes pile up unread
				}
				if problem := checkIndexes(n, word("x y")); problem != "" {
					t.Fatalf("seed %d, step %d: %s of a %s", seed, step, problem, n.Name)
				}
			}
		}
	}
}

// checkIndexes names what is listed wrongly for n, if anything.
func checkIndexes(n *dom.Node, name string) string {
	root := n.Root()
	differs := func(got []*dom.Node, match func(*dom.Node) bool) bool {
		return !slices.Equal(got, slices.DeleteFunc(append([]*dom.Node{root}, slices.Collect(root.Elements())...), func(e *dom.Node) bool { return !match(e) }))
	}
	named := func(e *dom.Node) bool { return e.Attr("id") == name || e.Attr("name") == name }
	owned := func(e *dom.Node) bool { return IsListed(e) && Owner(e) == n }
	group, isRadio := groupOf(n)
	switch isForm, isSelect := n.Tag == atom.Form, n.Tag == atom.Select; {
	case isForm && differs(Controls(n), owned):
		return "the controls"
	case isForm && differs(Named(n, name), func(e *dom.Node) bool { return owned(e) && !Is(e, "image") && named(e) }):
		return "the named controls"
	case isForm && differs(imagesNamed(n, name), func(e *dom.Node) bool { return e.Tag == atom.Img && n.Contains(e) && named(e) }):
		return "the images"
	case isRadio && root.Tag != atom.Input && differs(RadioGroup(n), func(e *dom.Node) bool { key, _ := groupOf(e); return key == group }):
		return "the group"
	case differs(Labels(n), func(e *dom.Node) bool { return e.Tag == atom.Label && LabeledControl(e) == n }):
		return "the labels"
	case isSelect && differs(SelectedOptions(n), func(e *dom.Node) bool { return SelectOf(e) == n && Selected(e) }):
		return "the selected options"
	}
	return ""
}
