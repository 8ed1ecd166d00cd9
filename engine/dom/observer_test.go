package dom_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/hesod/hesod/engine/dom"
	"github.com/hesod/hesod/engine/markup"
)

func TestObserver(t *testing.T) {
	body := parse(`<p id=p title=old>text</p>`)
	p, calls := body.FirstChild, 0
	o := &dom.Observer{Recorded: func() { calls++ }}
	o.Observe(body, dom.ObserveOptions{ChildList: true, Attributes: true, Subtree: true, AttributeFilter: []string{"title"}})
	o.Observe(p, dom.ObserveOptions{Attributes: true, AttributeOldValue: true, AttributeFilter: []string{"title"}})
	delivered := func() string {
		var lines []string
		for _, r := range o.Deliver() {
			lines = append(lines, fmt.Sprintf("%s %s%s%s %v", r.Type, r.Attr.Name, ids(r.Added), ids(r.Removed), r.HasOld))
		}
		return strings.Join(lines, ", ")
	}
	p.SetAttr("lang", "en")
	p.FirstChild.SetData("ignored")
	want(t, "calls for what was not asked", calls, 0)
	p.SetAttr("title", "new")
	p.Remove()
	p.Append(p.Doc.CreateText("late"))
	want(t, "records", delivered(), "attributes title true, childList p false, childList late false")
	p.Append(p.Doc.CreateText("later"))
	want(t, "once the removed subtree is let go", delivered(), "")
	dom.NewDocument(nil).Adopt(p)
	p.RemoveAttr("title")
	want(t, "in another document", delivered(), "attributes title true")
	o.Disconnect()
	p.SetAttr("title", "")
	want(t, "once disconnected", delivered(), "")
}

func TestChangedSlots(t *testing.T) {
	host := parse(`<div><b slot=x></b></div>`).FirstChild
	var changed []*dom.Node
	host.Doc.WatchSlots(func(slot *dom.Node) { changed = append(changed, slot) })
	after := func(change func()) string {
		changed = nil
		change()
		return ids(changed)
	}
	root, _ := host.AttachShadow(dom.ShadowInit{})
	slots := markup.ParseFragment(root, `<slot id=x name=x></slot><slot id=rest></slot><slot id=spare></slot>`)
	want(t, "slots arrive", after(func() { root.Append(slots) }), "x")
	want(t, "a child changes its slot", after(func() { host.FirstChild.RemoveAttr("slot") }), "x rest")
	want(t, "a slot leaves", after(root.ElementByID("rest").Remove), "spare rest")
	want(t, "a child leaves", after(host.FirstChild.Remove), "spare")
	want(t, "fallback content", after(func() { root.FirstChild.SetTextContent("none") }), "x")
}
