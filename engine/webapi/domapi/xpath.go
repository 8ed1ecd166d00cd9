package domapi

import (
	"slices"

	"github.com/dop251/goja"

	"github.com/hesod/hesod/engine/bind"
	"github.com/hesod/hesod/engine/dom"
	"github.com/hesod/hesod/engine/dom/xpath"
	"github.com/hesod/hesod/engine/webapi/webidl"
	"github.com/hesod/hesod/engine/wrapped"
)

type xpathEvaluator struct{ wrapped.Value }

// The values of resultType.
const (
	anyResult = iota
	numberResult
	stringResult
	booleanResult
	unorderedIterator
	orderedIterator
	unorderedSnapshot
	orderedSnapshot
	anyNodeResult
	firstNodeResult
)

type xpathResult struct {
	wrapped.Value
	kind  int
	value xpath.Value
	nodes Collection
	// next is an iterator's position, which holds only while doc is at version.
	next    int
	doc     *dom.Document
	version uint64
}

func init() {
	bind.Extend("Document", xpathEvaluatorMembers)
	bind.DefineFor[*xpathEvaluator](bind.Interface{
		Name: "XPathEvaluator", Members: xpathEvaluatorMembers,
		Construct: func(bind.Call) any { return &xpathEvaluator{} },
	})
	bind.DefineFor[*xpath.Expression](bind.Interface{Name: "XPathExpression", Members: func() []bind.Member {
		return []bind.Member{bind.Method("evaluate", 1, func(c bind.Call, e *xpath.Expression) any {
			return evaluateXPath(e, nodeArg(c, 0), c.Uint(1))
		})}
	}})
	bind.DefineFor[*xpathResult](bind.Interface{Name: "XPathResult", Members: xpathResultMembers})
}

func xpathEvaluatorMembers() []bind.Member {
	return []bind.Member{
		bind.Method("createExpression", 1, func(c bind.Call, _ any) any { return compileXPath(c, callbackArg(c, 1)) }),
		bind.Method("createNSResolver", 1, func(c bind.Call, _ any) any { return nodeArg(c, 0) }),
		bind.Method("evaluate", 2, func(c bind.Call, _ any) any {
			return evaluateXPath(compileXPath(c, callbackArg(c, 2)), nodeArg(c, 1), c.Uint(3))
		}),
	}
}

func compileXPath(c bind.Call, resolver *goja.Object) *xpath.Expression {
	e, err := xpath.Compile(c.String(0), func(prefix string) (ns dom.Namespace) {
		if resolver != nil {
			c.Turn(func() {
				ns = namespaceArg(c.With(callOperation(c.Realm, resolver, "lookupNamespaceURI", nil, prefix)), 0)
			})
		}
		return ns
	})
	c.Check(err)
	return e
}

func evaluateXPath(e *xpath.Expression, context *dom.Node, kind int) any {
	value := e.Evaluate(context)
	nodes, isSet := value.([]*dom.Node)
	switch {
	case kind > firstNodeResult:
		return dom.Throw("NotSupportedError", "The result type is not known.")
	case kind >= unorderedIterator && !isSet:
		return bind.TypeError("The result is not a node set, and therefore cannot be converted to the desired type.")
	case kind == anyResult:
		kind = naturalResultType(value)
	}
	return &xpathResult{kind: kind, value: value, nodes: *StaticNodeList(nodes), doc: context.Doc, version: context.Doc.Version}
}

func naturalResultType(value xpath.Value) int {
	switch value.(type) {
	case float64:
		return numberResult
	case string:
		return stringResult
	case bool:
		return booleanResult
	}
	return unorderedIterator
}

func (r *xpathResult) stale() bool {
	return (r.kind == unorderedIterator || r.kind == orderedIterator) && r.doc.Version != r.version
}

// resultOfType lets only some types of result have a member.
func resultOfType(read func(bind.Call, *xpathResult) any, kinds ...int) func(bind.Call, *xpathResult) any {
	return func(c bind.Call, r *xpathResult) any {
		if !slices.Contains(kinds, r.kind) {
			return bind.TypeError("The result is of another type.")
		}
		return read(c, r)
	}
}

func xpathResultMembers() []bind.Member {
	attribute := func(name string, get func(*xpathResult) any, kinds ...int) bind.Member {
		return bind.Getter(name, resultOfType(func(_ bind.Call, r *xpathResult) any { return get(r) }, kinds...))
	}
	return append(webidl.Constants(anyResult, "", `ANY_TYPE NUMBER_TYPE STRING_TYPE BOOLEAN_TYPE UNORDERED_NODE_ITERATOR_TYPE
		ORDERED_NODE_ITERATOR_TYPE UNORDERED_NODE_SNAPSHOT_TYPE ORDERED_NODE_SNAPSHOT_TYPE
		ANY_UNORDERED_NODE_TYPE FIRST_ORDERED_NODE_TYPE`),
		getter("resultType", func(r *xpathResult) int { return r.kind }),
		getter("invalidIteratorState", (*xpathResult).stale),
		attribute("numberValue", func(r *xpathResult) any { return xpath.Number(r.value) }, numberResult),
		attribute("stringValue", func(r *xpathResult) any { return xpath.String(r.value) }, stringResult),
		attribute("booleanValue", func(r *xpathResult) any { return xpath.Boolean(r.value) }, booleanResult),
		attribute("singleNodeValue", func(r *xpathResult) any { return r.nodes.Item(0) }, anyNodeResult, firstNodeResult),
		attribute("snapshotLength", func(r *xpathResult) any { return r.nodes.Len() }, unorderedSnapshot, orderedSnapshot),
		bind.Method("snapshotItem", 1, resultOfType(func(c bind.Call, r *xpathResult) any {
			return r.nodes.Item(c.Uint(0))
		}, unorderedSnapshot, orderedSnapshot)),
		bind.Method("iterateNext", 0, resultOfType(func(_ bind.Call, r *xpathResult) any {
			if r.stale() {
				return dom.Throw("InvalidStateError", "The document has mutated since the result was returned.")
			}
			r.next++
			return r.nodes.Item(r.next - 1)
		}, unorderedIterator, orderedIterator)),
	)
}
