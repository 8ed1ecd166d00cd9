package dom

import "golang.org/x/net/html/atom"

// Slot keeps a T on any node, for state that belongs to another package.
// Declare one as a package variable; its address is its identity.
type Slot[T any] struct{ _ byte }

type slotValue struct{ slot, value any }

// Get gives n's value, or nil if it has none.
func (s *Slot[T]) Get(n *Node) *T {
	if n.rare != nil {
		for _, held := range n.rare.slots {
			if held.slot == any(s) {
				return held.value.(*T)
			}
		}
	}
	return nil
}

// Value is a copy of n's value, or the zero T if it has none.
func (s *Slot[T]) Value(n *Node) (value T) {
	if held := s.Get(n); held != nil {
		return *held
	}
	return value
}

// Ensure gives n's value, which starts as the zero T.
func (s *Slot[T]) Ensure(n *Node) *T {
	value := s.Get(n)
	if value == nil {
		value = new(T)
		rare := n.ensureRare()
		rare.slots = append(rare.slots, slotValue{s, value})
	}
	return value
}

// Behavior holds the steps that HTML gives one kind of element in every
// document. None of them may run script. Any may be nil.
type Behavior struct {
	// Inserted runs when the element or an ancestor gets a parent.
	Inserted func(n *Node)
	// Removed runs when the element or an ancestor is taken from oldParent.
	Removed func(n, oldParent *Node)
	// Moved runs when [Node.MoveBefore] has moved the element or an ancestor.
	Moved       func(n *Node)
	AttrChanged func(AttrChange)
	Cloned      func(original, clone *Node)
}

var behaviors = map[atom.Atom]*Behavior{}

// DefineBehavior gives an HTML element its steps. Call it from an init function.
func DefineBehavior(tag atom.Atom, b Behavior) { behaviors[tag] = &b }

// Watcher hears of changes to the nodes of one document, once the tree is
// whole again. Any function may be nil.
type Watcher struct {
	// Touched alone runs at once, and must not read the tree. It is for an element that is
	// leaving its parent, has other attributes, or has been given a shadow root.
	Touched func(n *Node)
	// ChildrenChanged may run script only if nodes were added: a removal may be half of a move.
	ChildrenChanged func(ChildChange)
	AttrChanged     func(AttrChange)
	DataChanged     func(n *Node, old string)
	// Connected runs for each element that an insertion connected. It may run script.
	Connected func(n *Node)
	// Disconnected runs for each element that a removal disconnected.
	Disconnected func(n *Node)
	// Adopted runs for each node that has left for another document, while the rest are still leaving.
	Adopted func(n *Node, from *Document)
	// Moved runs for each connected element that [Node.MoveBefore] moved.
	Moved func(n *Node)

	slotAssigned func(slot *Node)
}

// ChildChange is an insertion, a removal, or both, between two siblings.
// Its slices are valid only during the call.
type ChildChange struct {
	Parent, Prev, Next *Node
	Added, Removed     []*Node
}

// AttrChange is an attribute as it now is, and what it was.
type AttrChange struct {
	Element *Node
	Attr
	Old            string
	Added, Removed bool
}

func (n *Node) tellTouched() {
	for _, w := range n.Doc.watchers {
		if w.Touched != nil && n.Type == ElementNode {
			w.Touched(n)
		}
	}
}

// Watch adds a watcher for the rest of the document's life.
func (d *Document) Watch(w *Watcher) { d.watchers = append(d.watchers, w) }
