package domapi

import (
	"math"
	"slices"

	"github.com/dop251/goja"

	"github.com/hesod/hesod/engine/bind"
	"github.com/hesod/hesod/engine/dom"
	"github.com/hesod/hesod/engine/webapi/webidl"
	"github.com/hesod/hesod/engine/window"
	"github.com/hesod/hesod/engine/wrapped"
)

// traversal is what a NodeIterator and a TreeWalker share.
type traversal struct {
	root       *dom.Node
	whatToShow int
	callback   *goja.Object
	filtering  bool
}

type nodeIterator struct {
	wrapped.Value
	*traversal
	*dom.NodeIterator
}

type treeWalker struct {
	wrapped.Value
	*traversal
	dom.TreeWalker
}

type traverser interface{ shared() *traversal }

func (t *traversal) shared() *traversal { return t }

func init() {
	bind.Define(bind.Interface{Name: "NodeFilter", Members: func() []bind.Member {
		return slices.Concat(
			webidl.Constants(int(dom.Accept), "FILTER_", "ACCEPT REJECT SKIP"),
			[]bind.Member{bind.Constant("SHOW_ALL", uint32(math.MaxUint32))},
			bitConstants("SHOW_", `ELEMENT ATTRIBUTE TEXT CDATA_SECTION ENTITY_REFERENCE ENTITY PROCESSING_INSTRUCTION
				COMMENT DOCUMENT DOCUMENT_TYPE DOCUMENT_FRAGMENT NOTATION`))
	}})
	bind.DefineFor[*nodeIterator](bind.Interface{Name: "NodeIterator", Members: nodeIteratorMembers})
	bind.DefineFor[*treeWalker](bind.Interface{Name: "TreeWalker", Members: treeWalkerMembers})
}

func traversalArgs(c bind.Call) *traversal {
	t := &traversal{root: nodeArg(c, 0), whatToShow: math.MaxUint32}
	if c.Has(1) {
		t.whatToShow = c.Uint(1)
	}
	t.callback = callbackArg(c, 2)
	return t
}

func createNodeIterator(c bind.Call, _ *dom.Node) any {
	t := traversalArgs(c)
	return &nodeIterator{traversal: t, NodeIterator: dom.NewNodeIterator(t.root)}
}

func createTreeWalker(c bind.Call, _ *dom.Node) any {
	t := traversalArgs(c)
	return &treeWalker{traversal: t, TreeWalker: dom.TreeWalker{Root: t.root, Current: t.root}}
}

func (t *traversal) filter(c bind.Call) dom.Filter {
	return func(n *dom.Node) dom.Verdict {
		switch {
		case t.filtering:
			c.Check(dom.Throw("InvalidStateError", "Filter function can't be recursive"))
		case t.whatToShow&(1<<(n.Type-1)) == 0:
			return dom.Skip
		case t.callback == nil:
			return dom.Accept
		}
		if c.HomeOf(t.callback).Global.(*window.Window).Scope.Closed() {
			c.Check(dom.Throw("NotSupportedError", "The filter's window is gone."))
		}
		t.filtering = true
		defer func() { t.filtering = false }()
		return dom.Verdict(uint16(c.With(callOperation(c.Realm, t.callback, "acceptNode", nil, n)).Uint(0)))
	}
}

func traversalMembers() []bind.Member {
	return []bind.Member{
		getter("root", func(t traverser) *dom.Node { return t.shared().root }),
		getter("whatToShow", func(t traverser) int { return t.shared().whatToShow }),
		getter("filter", func(t traverser) *goja.Object { return t.shared().callback }),
	}
}

func nodeIteratorMembers() []bind.Member {
	return append(traversalMembers(),
		getter("referenceNode", func(it *nodeIterator) *dom.Node { return it.Reference }),
		getter("pointerBeforeReferenceNode", func(it *nodeIterator) bool { return it.BeforeReference }),
		bind.Method("nextNode", 0, func(c bind.Call, it *nodeIterator) any { return it.Step(true, it.filter(c)) }),
		bind.Method("previousNode", 0, func(c bind.Call, it *nodeIterator) any { return it.Step(false, it.filter(c)) }),
		// The standard keeps detach only so that old pages do not throw.
		bind.Void("detach", 0, func(bind.Call, *nodeIterator) {}),
	)
}

func treeWalkerMembers() []bind.Member {
	return append(traversalMembers(),
		bind.Accessor("currentNode",
			func(_ bind.Call, w *treeWalker) any { return w.Current },
			func(c bind.Call, w *treeWalker) { w.Current = nodeArg(c, 0) }),
		bind.Method("parentNode", 0, func(c bind.Call, w *treeWalker) any { return w.Parent(w.filter(c)) }),
		bind.Method("firstChild", 0, func(c bind.Call, w *treeWalker) any { return w.Child(true, w.filter(c)) }),
		bind.Method("lastChild", 0, func(c bind.Call, w *treeWalker) any { return w.Child(false, w.filter(c)) }),
		bind.Method("previousSibling", 0, func(c bind.Call, w *treeWalker) any { return w.Sibling(false, w.filter(c)) }),
		bind.Method("nextSibling", 0, func(c bind.Call, w *treeWalker) any { return w.Sibling(true, w.filter(c)) }),
		bind.Method("previousNode", 0, func(c bind.Call, w *treeWalker) any { return w.Previous(w.filter(c)) }),
		bind.Method("nextNode", 0, func(c bind.Call, w *treeWalker) any { return w.Next(w.filter(c)) }),
	)
}
