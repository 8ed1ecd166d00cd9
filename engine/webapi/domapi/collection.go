package domapi

import (
	"github.com/hesod/hesod/engine/bind"
	"github.com/hesod/hesod/engine/dom"
	"github.com/hesod/hesod/engine/webapi/webidl"
	"github.com/hesod/hesod/engine/wrapped"
)

// Collection is the value behind a NodeList, an HTMLCollection, or an interface that inherits from one.
type Collection struct {
	wrapped.Value
	dom.List
	// Interface names the interface that shows it.
	Interface string
	// Root is the node that a live collection belongs to.
	Root *dom.Node

	named   map[string]*dom.Node
	names   []string
	namedAt uint64
	namedIn *dom.Document
}

// LiveCollection shows what find gives, which is asked again only after root's document has changed.
// The interface is "HTMLCollection", "NodeList", or one that inherits from them.
func LiveCollection(iface string, root *dom.Node, find func() []*dom.Node) *Collection {
	return &Collection{List: dom.LiveList(root, find), Interface: iface, Root: root}
}

// ListGetter is an attribute that always gives the same collection, of a list that is live already.
func ListGetter(name, iface string, list func(root *dom.Node) dom.List) bind.Member {
	return webidl.Same(name, func(_ bind.Call, root *dom.Node) any {
		return &Collection{List: list(root), Interface: iface, Root: root}
	})
}

// StaticNodeList is a NodeList that never changes.
func StaticNodeList(nodes []*dom.Node) *Collection {
	return &Collection{List: dom.StaticList(nodes), Interface: "NodeList"}
}

func htmlCollection(root *dom.Node, list dom.List) *Collection {
	return &Collection{List: list, Interface: "HTMLCollection", Root: root}
}

// Item is the node at an index, or nil.
func (l *Collection) Item(index int) *dom.Node {
	if index < 0 || index >= l.Len() {
		return nil
	}
	return l.At(index)
}

// Nodes lists the nodes as they are now.
func (l *Collection) Nodes() []*dom.Node {
	nodes := make([]*dom.Node, l.Len())
	for i := range nodes {
		nodes[i] = l.At(i)
	}
	return nodes
}

// NamedItem is the first element with this id or name, or nil.
func (l *Collection) NamedItem(name string) *dom.Node {
	l.Names()
	return l.named[name]
}

// Names lists the ids and names of the elements, each once.
func (l *Collection) Names() []string {
	if l.Root != nil && l.Root.Doc == l.namedIn && l.Root.Doc.NamesVersion(l.List) == l.namedAt {
		return l.names
	}
	if l.Root != nil {
		l.namedIn, l.namedAt = l.Root.Doc, l.Root.Doc.NamesVersion(l.List)
	}
	l.named, l.names = map[string]*dom.Node{}, nil
	add := func(name string, n *dom.Node) {
		if name != "" && l.named[name] == nil {
			l.named[name], l.names = n, append(l.names, name)
		}
	}
	for _, n := range l.Nodes() {
		add(n.Attr("id"), n)
		if n.NS == dom.HTML {
			add(n.Attr("name"), n)
		}
	}
	return l.names
}

// CollectionProperties is the indexed and named properties of an HTMLCollection,
// for an inheriting interface that changes some of them.
func CollectionProperties() bind.Properties[*Collection] {
	return bind.Properties[*Collection]{
		Length: (*Collection).Len,
		Item:   func(_ bind.Call, l *Collection, i int) any { return l.At(i) },
		Names:  (*Collection).Names,
		Named: func(_ bind.Call, l *Collection, name string) (any, bool) {
			n := l.NamedItem(name)
			return n, n != nil
		},
	}
}

func listMembers() []bind.Member {
	return []bind.Member{
		bind.Getter("length", func(_ bind.Call, l *Collection) any { return l.Len() }),
		bind.Method("item", 1, func(c bind.Call, l *Collection) any { return l.Item(c.Uint(0)) }),
	}
}

func init() {
	bind.Classify(func(l *Collection) string { return l.Interface })
	bind.Define(bind.Interface{Name: "NodeList", Members: func() []bind.Member {
		indexed := CollectionProperties()
		indexed.Names, indexed.Named = nil, nil
		return append(append(listMembers(), indexed.Member()), bind.ListIterable()...)
	}})
	bind.Define(bind.Interface{Name: "HTMLCollection", Members: func() []bind.Member {
		return append(listMembers(), CollectionProperties().Member(), bind.ArrayLike(),
			bind.Method("namedItem", 1, func(c bind.Call, l *Collection) any { return l.NamedItem(c.String(0)) }))
	}})
}
