package htmlapi

import (
	"slices"
	"strconv"

	"github.com/dop251/goja"
	"golang.org/x/net/html/atom"

	"github.com/hesod/hesod/engine/bind"
	"github.com/hesod/hesod/engine/dom"
	"github.com/hesod/hesod/engine/webapi/domapi"
	"github.com/hesod/hesod/engine/window"
)

// names lets elements be reached as properties of the window and the document.
//
// Every use of an undefined global asks, so a miss must not walk the tree: ids
// are indexed by the document, and names that no element ever had are known here.
type names struct {
	w    *window.Window
	seen map[string]bool
	// byName has the elements that each name or id may reach; nil until one is asked for.
	byName *dom.Groups[string]
	// document is the document's wrapper. It gains a property for each name,
	// because a proxy would slow all of its members.
	document *goja.Object
}

func namesOf(w *window.Window) *names {
	x := window.Part[names](w)
	if x.w == nil {
		x.w, x.seen, x.document = w, map[string]bool{}, w.Realm().Wrap(w.Doc.Root)
		for n := range w.Doc.Root.Elements() {
			x.note(n)
		}
		w.Doc.Watch(&dom.Watcher{Connected: x.note, AttrChanged: func(change dom.AttrChange) { x.note(change.Element) }})
	}
	return x
}

// exposedName is the name by which n can be reached, if it is of a kind that can.
func exposedName(n *dom.Node) string {
	switch n.Tag {
	case atom.Form, atom.Img, atom.Embed, atom.Object, atom.Iframe:
		return n.Attr("name")
	}
	return ""
}

func (x *names) note(n *dom.Node) {
	name := exposedName(n)
	if name == "" || x.seen[name] {
		return
	}
	x.seen[name] = true
	// Looking the name up runs getters, and the tree may be in the middle of a change.
	r := x.w.Realm()
	r.Defer(func() {
		if x.document.Get(name) == nil {
			x.exposeOnDocument(r, name)
		}
	})
}

func (x *names) exposeOnDocument(r *bind.Realm, name string) {
	get := r.Func("", func(bind.Call) any {
		if found, ok := x.find("document", name, func(n *dom.Node) bool { return exposedName(n) == name }); ok {
			if element, ok := found.(*dom.Node); ok && element.Tag == atom.Iframe {
				return window.ContentWindow(element)
			}
			return found
		}
		return goja.Undefined()
	})
	// Defining fails only if script froze the document.
	set := r.Func("", func(c bind.Call) any {
		_ = x.document.DefineDataProperty(name, c.Arg(0), goja.FLAG_TRUE, goja.FLAG_TRUE, goja.FLAG_TRUE)
		return nil
	})
	_ = x.document.DefineAccessorProperty(name, get, set, goja.FLAG_TRUE, goja.FLAG_TRUE)
}

// find gives the one element of a name or id that matches, or the collection of several.
func (x *names) find(on, name string, match func(*dom.Node) bool) (any, bool) {
	r, root := x.w.Realm(), x.w.Doc.Root
	if x.byName == nil {
		x.byName = dom.GroupBy(root.LiveElements("id name", func(n *dom.Node) bool { return exposedName(n)+n.Attr("id") != "" }), func(n *dom.Node, keys []string) []string {
			return slices.DeleteFunc(slices.Compact(append(keys, exposedName(n), n.Attr("id"))), func(key string) bool { return key == "" })
		})
	}
	all, _ := bind.Unwrap[*domapi.Collection](r, r.Kept(x, on+" "+name, func() any {
		return domapi.LiveCollection("HTMLCollection", root, func() []*dom.Node {
			return slices.DeleteFunc(slices.Clone(x.byName.Of(name)), func(n *dom.Node) bool { return !match(n) })
		})
	}))
	if all.Len() > 1 {
		return all, true
	}
	return all.Item(0), all.Len() == 1
}

func namedOnWindow(_ bind.Call, w *window.Window, name string) (any, bool) {
	if child := childNamed(w, name); child != nil {
		return child, true
	}
	if x := namesOf(w); x.seen[name] {
		return x.find("window", name, func(n *dom.Node) bool { return exposedName(n) == name && n.Tag != atom.Iframe || n.Attr("id") == name })
	}
	element := w.Doc.Root.ElementByID(name)
	return element, element != nil && element.Root() == w.Doc.Root
}

// childNamed is the window of the frame with this index or name, or nil.
func childNamed(w *window.Window, name string) *window.Window {
	for i, child := range w.Children() {
		if name == strconv.Itoa(i) || name != "" && name == child.Frame.Name && child.NameIsPublic() {
			return child
		}
	}
	return nil
}
