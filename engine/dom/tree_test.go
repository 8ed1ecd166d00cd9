package dom_test

import (
	"cmp"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/hesod/hesod/engine/dom"
	"github.com/hesod/hesod/engine/markup"
)

// parse gives the body of a new document.
func parse(body string) *dom.Node {
	return markup.ParseDocument("<!doctype html>"+body, nil, false).Body()
}

func want[T comparable](t *testing.T, what string, got, wanted T) {
	t.Helper()
	if got != wanted {
		t.Errorf("%s: got %v, want %v", what, got, wanted)
	}
}

func errorName(err error) string {
	if exception, ok := errors.AsType[*dom.Exception](err); ok {
		return exception.Name
	}
	return fmt.Sprint(err)
}

func ids(nodes []*dom.Node) string {
	var names []string
	for _, n := range nodes {
		names = append(names, cmp.Or(n.Attr("id"), n.Data))
	}
	return strings.Join(names, " ")
}

func TestInvalidTreesAreRefused(t *testing.T) {
	body := parse(`<p id=p>text</p><template id=t></template>`)
	doc, p, template := body.Doc, body.ElementByID("p"), body.ElementByID("t")
	for what, err := range map[string]error{
		"an ancestor":            p.InsertBefore(body, nil),
		"a template in itself":   template.Content().InsertBefore(template, nil),
		"a child of text":        p.FirstChild.InsertBefore(doc.CreateText(""), nil),
		"a second root":          doc.Root.InsertBefore(p, nil),
		"text in a document":     doc.Root.AppendAll([]*dom.Node{doc.CreateText("")}),
		"a doctype in the body":  body.InsertBefore(doc.Doctype(), nil),
		"a doctype after a root": doc.Root.InsertBefore(doc.CreateDoctype("html", "", ""), nil),
	} {
		want(t, what, errorName(err), "HierarchyRequestError")
	}
	want(t, "a stranger as reference", errorName(p.InsertBefore(doc.CreateText(""), template)), "NotFoundError")
	want(t, "the tree", markup.InnerHTML(body), `<p id="p">text</p><template id="t"></template>`)
}

func TestInsertionsAmongTheMovedNodes(t *testing.T) {
	for wanted, move := range map[string]func(a, b, c *dom.Node) error{
		"c b a": func(a, b, c *dom.Node) error { return b.PutBefore([]*dom.Node{c, b, a}) },
		"b c a": func(a, b, c *dom.Node) error { return b.PutAfter([]*dom.Node{c, a}) },
		"c a":   func(a, b, c *dom.Node) error { return b.ReplaceWith([]*dom.Node{c, a}) },
		"a c":   func(_, b, c *dom.Node) error { return b.Parent.ReplaceChild(c, b) },
		"a b c": func(_, b, _ *dom.Node) error { return b.Parent.InsertBefore(b, b) },
		"b":     func(_, b, _ *dom.Node) error { return b.Parent.ReplaceChildren([]*dom.Node{b}) },
	} {
		body := parse(`<i id=a></i><i id=b></i><i id=c></i>`)
		want(t, "error", move(body.FirstChild, body.FirstChild.NextSibling, body.LastChild), nil)
		want(t, "children", ids(body.Children()), wanted)
	}
}

// Whatever is done to a tree, what is derived from it and cached must agree with a plain walk.
func TestCachesFollowRandomMutations(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	body := parse("")
	nodes := []*dom.Node{body}
	for range 12 {
		nodes = append(nodes, body.Doc.CreateElement(dom.HTML, "b"), body.Doc.CreateText("text"))
	}
	pick := func() *dom.Node { return nodes[random.IntN(len(nodes))] }
	classed, tagged := body.ElementsByClassName("x"), body.ElementsByTagName("B")
	live := dom.NewRange(dom.Point{Node: body}, dom.Point{Node: body})
	iterator := dom.NewNodeIterator(body)
	for step := range 20000 {
		n, other := pick(), nodes[1+random.IntN(len(nodes)-1)]
		switch point := (dom.Point{Node: n, Offset: random.IntN(n.Length() + 1)}); random.IntN(10) {
		case 0:
			other.Remove()
		case 1:
			if n.IsElement() {
				n.SetAttr([]string{"id", "class"}[random.IntN(2)], []string{"x", "y"}[random.IntN(2)])
			}
		case 2:
			live.SetStart(point)
		case 3:
			live.SetEnd(point)
		case 4:
			[]func(){live.DeleteContents, n.Normalize, func() { _, _ = live.ExtractContents() }, func() { _ = live.InsertNode(other) }}[random.IntN(4)]()
		case 5:
			iterator.Step(random.IntN(3) > 0, func(*dom.Node) dom.Verdict { return dom.Accept })
		default:
			_ = n.InsertBefore(other, []*dom.Node{nil, n.FirstChild, n.LastChild}[random.IntN(3)])
		}
		withID := append(body.ElementsWhere(func(e *dom.Node) bool { return e.Attr("id") == "x" }), nil)
		want(t, "by id", body.ElementByID("x"), withID[0])
		wantList(t, random, classed, body.ElementsWhere(func(e *dom.Node) bool { return e.Attr("class") == "x" }))
		wantList(t, random, tagged, slices.Collect(body.Elements()))
		wantList(t, random, n.ChildNodes(), n.Children())
		wantList(t, random, n.ChildElements(), slices.DeleteFunc(n.Children(), (*dom.Node).IsText))
		want(t, "connected", n.Connected(), body.Contains(n))
		want(t, "the iterator is below its root", body.Contains(iterator.Reference), true)
		start, end := live.Start(), live.End()
		want(t, "the range's ends", cmp.Or(start.Check(), end.Check()), nil)
		want(t, "the range is in order", start.Node.Root() == end.Node.Root() && start.Compare(end) <= 0, true)
		if t.Failed() {
			t.Fatalf("at step %d", step)
		}
	}
}

func wantList(t *testing.T, random *rand.Rand, list dom.List, nodes []*dom.Node) {
	t.Helper()
	want(t, "length", list.Len(), len(nodes))
	for _, i := range random.Perm(len(nodes)) {
		want(t, "item", list.At(i), nodes[i])
	}
}

func TestPositions(t *testing.T) {
	body := parse(`<p id=a title=t><b id=b></b></p><p id=c></p>`)
	a, b, c, loose := body.ElementByID("a"), body.ElementByID("b"), body.ElementByID("c"), body.Doc.CreateText("")
	want(t, "descendant", a.PositionOf(b), dom.ContainedBy|dom.Following)
	want(t, "ancestor", b.PositionOf(body), dom.Containing|dom.Preceding)
	want(t, "cousin", c.PositionOf(b), dom.Preceding)
	want(t, "own attribute", a.PositionOf(a.AttrNode(0)), dom.ContainedBy|dom.Following)
	want(t, "attribute from a child", b.PositionOf(a.AttrNode(0)), dom.Preceding)
	want(t, "two attributes", a.AttrNode(0).PositionOf(a.AttrNode(1)), dom.ImplementationSpecific|dom.Following)
	want(t, "two trees disagree", a.PositionOf(loose)^loose.PositionOf(b), dom.Preceding|dom.Following)
}

func TestEqualAndClone(t *testing.T) {
	body := parse(`<p a=1 b=2><i></i><i></i></p><p b=2 a=1><i></i><i></i></p><p a=1 b=2><i><i></i></i></p>`)
	first := body.FirstChild
	want(t, "attributes in another order", first.Equal(first.NextSibling), true)
	want(t, "another shape", first.Equal(body.LastChild), false)
	want(t, "a deep clone", body.Clone(body.Doc, true).Equal(body), true)
	want(t, "a shallow clone", body.Clone(body.Doc, false).Equal(body), false)
}

func TestAttrNodes(t *testing.T) {
	p := parse(`<p title=one>`).FirstChild
	attr := p.AttrNode(0)
	p.SetAttr("title", "two")
	want(t, "follows the element", attr.Data, "two")
	attr.SetTextContent("three")
	want(t, "changes the element", p.Attr("title"), "three")
	_, err := p.Parent.SetAttrNode(attr)
	want(t, "in use", errorName(err), "InUseAttributeError")
	p.RemoveAttr("title")
	want(t, "owner once removed", attr.OwnerElement(), nil)
	want(t, "value once removed", attr.Data, "three")
}

func TestTextCountsCodeUnits(t *testing.T) {
	text := parse("é😀xyz").FirstChild
	want(t, "length", text.Length(), 6)
	want(t, "substring", text.Substring(1, 3), "😀x")
	text.ReplaceData(3, 1, "ab")
	want(t, "tail", text.SplitText(4).Data, "byz")
	want(t, "whole", text.WholeText(), "é😀abyz")
	text.Parent.Normalize()
	want(t, "normalized", ids(text.Parent.Children()), "é😀abyz")
}

func TestNames(t *testing.T) {
	for _, test := range []struct {
		ns         dom.Namespace
		name, fail string
	}{
		{dom.SVG, "s:g", "<nil>"}, {"", "s:g", "NamespaceError"}, {dom.SVG, "xml:g", "NamespaceError"},
		{dom.XMLNS, "g", "NamespaceError"}, {dom.SVG, "1g", "InvalidCharacterError"}, {dom.SVG, ":g", "InvalidCharacterError"},
	} {
		_, _, err := dom.SplitName(test.ns, test.name, dom.IsElementName)
		want(t, test.name, errorName(err), test.fail)
	}
	for name, valid := range map[string]bool{"my-tag": true, "a-😀": true, "My-tag": false, "tag": false, "-a": false, "font-face": false} {
		want(t, name, dom.IsCustomElementName(name), valid)
	}
}
