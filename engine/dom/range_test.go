package dom_test

import (
	"cmp"
	"fmt"
	"testing"

	"github.com/hesod/hesod/engine/dom"
	"github.com/hesod/hesod/engine/markup"
)

func TestRangeContents(t *testing.T) {
	body := parse(`<p id=a>one<b>two</b></p><hr><p id=c><i>three</i>four</p>`)
	r := dom.NewRange(dom.Point{Node: body.FirstChild.FirstChild, Offset: 1}, dom.Point{Node: body.LastChild.FirstChild.FirstChild, Offset: 2})
	want(t, "text", r.String(), "netwoth")
	want(t, "surround", errorName(r.SurroundContents(body.Doc.CreateElement(dom.HTML, "u"))), "InvalidStateError")
	for _, take := range []func() (*dom.Node, error){r.CloneContents, r.ExtractContents} {
		fragment, err := take()
		want(t, "error", err, nil)
		want(t, "contents", markup.InnerHTML(fragment), `<p id="a">ne<b>two</b></p><hr><p id="c"><i>th</i></p>`)
	}
	want(t, "what is left", markup.InnerHTML(body), `<p id="a">o</p><p id="c"><i>ree</i>four</p>`)
	want(t, "bounds", r.Bounds(), dom.StaticRange{Start: body.LastChild.Before(), End: body.LastChild.Before()})
}

func TestRangeFollowsText(t *testing.T) {
	body := parse("hello world")
	text := body.FirstChild
	r := dom.NewRange(dom.Point{Node: text, Offset: 4}, dom.Point{Node: text, Offset: 8})
	for what, change := range []func(){func() { text.ReplaceData(0, 1, "J") }, func() { text.SplitText(6) }, body.Normalize} {
		change()
		want(t, fmt.Sprint("after change ", what), r.String(), "o wo")
	}
	want(t, "surround", r.SurroundContents(body.Doc.CreateElement(dom.HTML, "u")), nil)
	want(t, "markup", markup.InnerHTML(body), "Jell<u>o wo</u>rld")
}

func TestTreeWalker(t *testing.T) {
	body := parse(`<div id=a><div id=skip><p id=b></p><p id=c></p></div><div id=reject><p id=d></p></div><p id=e></p></div>`)
	filter := func(n *dom.Node) dom.Verdict {
		return cmp.Or(map[string]dom.Verdict{"skip": dom.Skip, "reject": dom.Reject}[n.Attr("id")], dom.Accept)
	}
	w := dom.TreeWalker{Root: body.FirstChild, Current: body.FirstChild}
	all := func(move func(dom.Filter) *dom.Node) string {
		var met []*dom.Node
		for n := move(filter); n != nil; n = move(filter) {
			met = append(met, n)
		}
		return ids(met)
	}
	want(t, "forward", all(w.Next), "b c e")
	want(t, "backward", all(w.Previous), "c b a")
	want(t, "first child", w.Child(true, filter).Attr("id"), "b")
	want(t, "siblings", all(func(f dom.Filter) *dom.Node { return w.Sibling(true, f) }), "c e")
	want(t, "parents", all(w.Parent), "a")
}
