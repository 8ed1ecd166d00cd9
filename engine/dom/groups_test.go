package dom_test

import (
	"math/rand/v2"
	"slices"
	"strconv"
	"testing"

	"github.com/hesod/hesod/engine/dom"
)

func TestSlotsAndIDsAgreeWithAWalk(t *testing.T) {
	random := rand.New(rand.NewPCG(9, 9))
	doc := dom.NewDocument(nil)
	host := doc.CreateElement(dom.HTML, "div")
	doc.Root.Append(host)
	shadow, _ := host.AttachShadow(dom.ShadowInit{})
	name := func() string { return strconv.Itoa(random.IntN(40)) }
	for step := range 3000 {
		parent, tag, attr := host, "b", "slot"
		if random.IntN(2) == 0 {
			parent, tag, attr = shadow, "slot", "name"
		}
		children := append(parent.Children(), nil)
		switch a, b := children[random.IntN(len(children))], children[random.IntN(len(children))]; {
		case a == nil || len(children) < 100:
			parent.Insert(doc.CreateElement(dom.HTML, tag, dom.Attr{Name: attr, Value: name()}, dom.Attr{Name: "id", Value: name()}), b)
		case step%4 == 0:
			a.Remove()
		case step%4 == 1:
			_ = parent.MoveBefore(a, b)
		default:
			a.SetAttr([]string{attr, "id"}[step%2], name())
		}
		if step%50 > 40 {
			continue // some changes pile up unread
		}
		asked := name()
		having := func(root *dom.Node, attr string) []*dom.Node {
			return append(root.ElementsWhere(func(n *dom.Node) bool { return n.Attr(attr) == asked }), nil)
		}
		slot, children := having(shadow, "name")[0], having(host, "slot")
		if slot != nil && !slices.Equal(append(slot.AssignedNodes(), nil), children) || children[0] != nil && children[0].AssignedSlot() != slot {
			t.Fatalf("step %d: the slot %s is wrongly assigned", step, asked)
		}
		for _, root := range []*dom.Node{doc.Root, shadow} {
			if root.ElementByID(asked) != having(root, "id")[0] {
				t.Fatalf("step %d: the id %s finds another element", step, asked)
			}
		}
	}
}

func TestGroupsFollowALoopWithoutFilingAgain(t *testing.T) {
	const count = 2000
	doc, asked := dom.NewDocument(nil), 0
	root, last := doc.CreateElement(dom.HTML, "form"), doc.CreateElement(dom.HTML, "button")
	root.Append(last)
	groups := dom.GroupBy(root.LiveElements("name", (*dom.Node).IsElement), func(n *dom.Node, keys []string) []string {
		asked++
		return append(keys, "all", n.Attr("name"))
	})
	for i := range count {
		field := doc.CreateElement(dom.HTML, "input")
		root.Insert(field, last)
		field.SetAttr("name", strconv.Itoa(i))
		if all := groups.Of("all"); all[i] != field || !slices.Equal(groups.Of(strconv.Itoa(i)), []*dom.Node{field}) {
			t.Fatalf("field %d is misfiled", i)
		}
	}
	if asked > 2*count {
		t.Errorf("%d elements were filed %d times", count, asked)
	}
}
