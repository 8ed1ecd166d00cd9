package dom_test

import (
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/hesod/hesod/engine/dom"
)

func listed(l dom.List) (nodes []*dom.Node) {
	for i := range l.Len() {
		nodes = append(nodes, l.At(i))
	}
	return nodes
}

func TestLiveListsAgreeWithAWalk(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		docs := []*dom.Document{dom.NewDocument(nil), dom.NewDocument(nil)}
		var nodes []*dom.Node
		for i := range 12 {
			nodes = append(nodes, docs[0].CreateElement(dom.HTML, []string{"b", "i"}[i%2]))
		}
		var checks []func()
		for _, root := range nodes[:5] {
			hold := func(list dom.List, match func(*dom.Node) bool) {
				checks = append(checks, func() {
					if got, want := listed(list), root.ElementsWhere(match); !slices.Equal(got, want) {
						t.Fatalf("got %v, want %v", got, want)
					}
				})
			}
			hold(root.ElementsByTagName("b"), func(n *dom.Node) bool { return n.Name == "b" })
			hold(root.ElementsByClassName("x"), func(n *dom.Node) bool { return n.Attr("class") == "x" })
		}
		pick := func() *dom.Node { return nodes[rapid.IntRange(0, len(nodes)-1).Draw(t, "node")] }
		for range 150 {
			// A move that would make no tree is refused, which is a case too.
			switch a, b := pick(), pick(); rapid.IntRange(0, 7).Draw(t, "change") {
			case 0, 1:
				_ = a.InsertBefore(b, nil)
			case 2:
				_ = a.PutBefore([]*dom.Node{b, pick()})
			case 3:
				_ = a.MoveBefore(b, a.FirstChild)
			case 4:
				docs[rapid.IntRange(0, 1).Draw(t, "document")].Adopt(a)
			case 5:
				a.RemoveAttr("class")
			default:
				a.SetAttr("class", rapid.SampledFrom([]string{"x", "y"}).Draw(t, "class"))
			}
			for _, check := range checks[:rapid.IntRange(0, len(checks)).Draw(t, "reads")] {
				check()
			}
		}
	})
}

func TestLoopsThatMutateDoNotWalkAgain(t *testing.T) {
	const count = 2000
	for name, step := range map[string]func(*dom.Node, dom.List, int){
		"write text":   func(_ *dom.Node, l dom.List, i int) { l.At(i).SetTextContent("x") },
		"add a class":  func(_ *dom.Node, l dom.List, i int) { l.At(i).SetAttr("class", "x y") },
		"take a class": func(_ *dom.Node, l dom.List, _ int) { l.At(0).RemoveAttr("class") },
		"remove":       func(_ *dom.Node, l dom.List, _ int) { l.At(l.Len() - 1).Remove() },
		"append":       func(root *dom.Node, l dom.List, _ int) { root.Append(l.At(0).Clone(root.Doc, true)) },
	} {
		doc, asked := dom.NewDocument(nil), 0
		root := doc.CreateElement(dom.HTML, "ul")
		for range count {
			root.Append(doc.CreateElement(dom.HTML, "li", dom.Attr{Name: "class", Value: "x"}))
		}
		list := root.LiveElements("class", func(n *dom.Node) bool { asked++; return dom.HasToken(n.Attr("class"), "x") })
		for i := range count {
			step(root, list, i)
		}
		if asked > 5*count {
			t.Errorf("%s: %d elements were asked %d times", name, count, asked)
		}
	}
}

func TestPlacesAgreeWithCounting(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		doc := dom.NewDocument(nil)
		parent := doc.CreateElement(dom.HTML, "p")
		for range 120 {
			added := doc.CreateText("x")
			if name := rapid.SampledFrom([]string{"", "b", "i"}).Draw(t, "name"); name != "" {
				added = doc.CreateElement(dom.HTML, name)
			}
			parent.Insert(added, append(parent.Children(), nil)[rapid.IntRange(0, len(parent.Children())).Draw(t, "before")])
			children := parent.Children()
			at := rapid.IntRange(0, len(children)-1).Draw(t, "child")
			child := children[at]
			if child.Index() != at {
				t.Fatalf("child %d has the index %d", at, child.Index())
			}
			if ofType := rapid.Bool().Draw(t, "of type"); child.IsElement() {
				like := slices.DeleteFunc(children, func(n *dom.Node) bool { return !n.IsElement() || ofType && n.Name != child.Name })
				if index, count := child.Place(ofType); index != slices.Index(like, child) || count != len(like) {
					t.Fatalf("got %d of %d, want %d of %d", index, count, slices.Index(like, child), len(like))
				}
			}
			if rapid.IntRange(0, 4).Draw(t, "removal") == 0 {
				child.Remove()
			}
		}
	})
}
