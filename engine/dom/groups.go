package dom

import (
	"slices"

	"github.com/hesod/hesod/internal/deque"
)

// Groups files the elements of an [ElementList] under keys, such as their names, each group in tree order.
// While the list follows the tree, so do the groups. Keys are worked out only
// when a group is read, so they may depend on more of the tree than the list does.
type Groups[K comparable] struct {
	list *ElementList
	keys func(n *Node, keys []K) []K

	// groups is nil if it is stale. filed has the keys of each element in it.
	groups map[K][]*Node
	filed  map[*Node][]K
	// unfiled lists elements that may be in the list and not in their groups.
	unfiled []*Node
}

// listener hears how an [ElementList] changes.
type listener interface {
	// Reconsider is for an element that has joined it or has changed, and unfile for one that has left.
	Reconsider(*Node)
	unfile(*Node)
	forget()
}

// GroupBy files a new list's elements under the distinct keys that a function appends for each.
// Those may depend on what the list may; call [Groups.Reconsider] when anything else has changed them.
func GroupBy[K comparable](list *ElementList, keys func(n *Node, keys []K) []K) *Groups[K] {
	g := &Groups[K]{list: list, keys: keys}
	list.listener = g
	return g
}

// Of lists the elements that have a key. The list holds until the tree changes, and the caller must not change it.
func (g *Groups[K]) Of(key K) []*Node {
	nodes := g.list.Nodes()
	for _, n := range g.unfiled {
		if _, done := g.filed[n]; !done && g.groups != nil {
			g.file(n)
		}
	}
	if g.unfiled = nil; g.groups == nil {
		g.groups, g.filed = map[K][]*Node{}, make(map[*Node][]K, len(nodes))
		for _, n := range nodes {
			g.filed[n] = g.keys(n, nil)
			for _, key := range g.filed[n] {
				g.groups[key] = append(g.groups[key], n)
			}
		}
		g.list.spare = g.list.walk
	}
	return g.groups[key]
}

// Reconsider has an element's keys worked out again.
func (g *Groups[K]) Reconsider(n *Node) {
	if g.unfile(n); len(g.unfiled) > len(g.filed) {
		g.forget()
	} else if g.groups != nil {
		g.unfiled = append(g.unfiled, n)
	}
}

func (g *Groups[K]) forget() { g.groups, g.filed, g.unfiled = nil, nil, nil }

// file puts an element in each of its groups, after the last member that comes before it in the list.
func (g *Groups[K]) file(n *Node) {
	l := g.list
	position := l.position(n)
	if position < 0 {
		return
	}
	keys := g.keys(n, nil)
	for _, key := range keys {
		group, at := g.groups[key], 0
		for i := position - 1; i >= 0 && len(group) > 0; i-- {
			if l.spare--; l.spare < 0 {
				g.forget()
				return
			}
			if slices.Contains(g.filed[l.nodes[i]], key) {
				at = deque.IndexNear(group, l.nodes[i], len(group)-1) + 1
				break
			}
		}
		g.groups[key] = slices.Insert(group, at, n)
	}
	g.filed[n] = keys
}

func (g *Groups[K]) unfile(n *Node) {
	for _, key := range g.filed[n] {
		if group := g.groups[key]; len(group) == 1 {
			delete(g.groups, key)
		} else {
			g.groups[key] = without(group, deque.IndexNear(group, n, len(group)-1), 1)
		}
	}
	delete(g.filed, n)
}

// without is slices.Delete that moves nothing to take from the front.
func without(nodes []*Node, at, count int) []*Node {
	if at > 0 {
		return slices.Delete(nodes, at, at+count)
	}
	clear(nodes[:count])
	return nodes[count:]
}
