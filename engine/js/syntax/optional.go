package syntax

import (
	"slices"

	"github.com/dop251/goja/ast"
	"github.com/dop251/goja/token"
)

// optionalChain gives a chain that leaks a function of its own, since only a return clears goja's stack. One that
// yields or awaits cannot move into another function, and is taken apart. The slot holds the chain, or a delete of it.
//
//	f?.(...args)        →  (() => f?.(...args))()
//	f?.(...await args)  →  Host.missing(f) ? undefined : Host.take()(...await args)
func (w *walker) optionalChain(slot *ast.Expression, chain *ast.OptionalChain) {
	pauses := len(w.awaits) + w.yields
	w.expression(&chain.Expression)
	if !leaks(chain.Expression) {
		return
	}
	w.rewritten, w.mendsChain = true, true
	p := at(chain.Idx0())
	if len(w.awaits)+w.yields == pauses {
		*slot = p.call(p.arrow(*slot))
		return
	}
	stops := w.takeApart(p, &chain.Expression, false)
	if deletion, ok := (*slot).(*ast.UnaryExpression); ok {
		deletion.Operand = chain.Expression
		*slot = &ast.BinaryExpression{Operator: token.LOGICAL_OR, Left: stops, Right: deletion}
	} else {
		*slot = p.unless(stops, chain.Expression)
	}
}

// takeApart leaves in slot what follows a chain's last ?., and gives the test of whether it stops before that.
func (w *walker) takeApart(p at, slot *ast.Expression, called bool) (stops ast.Expression) {
	if object := objectOf(*slot); object != nil {
		return w.takeApart(p, object, false)
	}
	switch link := (*slot).(type) {
	case *ast.CallExpression:
		return w.takeApart(p, &link.Callee, true)
	case *ast.Optional:
		earlier := w.takeApart(p, &link.Expression, called)
		if called {
			w.keepReceiver(p, &link.Expression)
		}
		stops, *slot = w.handOver(p, "missing", &link.Expression), p.host("take")
		if _, isName := link.Expression.(*ast.Identifier); isName && called && w.inWith {
			*slot = link.Expression // only the name knows which object it is a method of
		}
		if earlier != nil {
			stops = &ast.BinaryExpression{Operator: token.LOGICAL_OR, Left: earlier, Right: stops}
		}
	}
	return stops
}

// keepReceiver makes a member that will be called later remember its object.
//
//	a.f  →  Host.method(Host.hold(a), Host.take().f)
func (w *walker) keepReceiver(p at, member *ast.Expression) {
	object := objectOf(*member)
	if object == nil {
		return
	}
	var receiver ast.Expression = &ast.ThisExpression{}
	if _, isSuper := (*object).(*ast.SuperExpression); !isSuper {
		receiver = w.handOver(p, "hold", object)
		*object = p.host("take")
	}
	*member = p.host("method", receiver, *member)
}

// handOver moves what is in slot into a call of a helper. If that is an await, its place is now there.
func (w *walker) handOver(p at, helper string, slot *ast.Expression) ast.Expression {
	call := p.host(helper, *slot).(*ast.CallExpression)
	if i := slices.Index(w.awaits, slot); i >= 0 {
		w.awaits[i] = &call.ArgumentList[0]
	}
	return call
}

// spreadCall takes apart a chain that is called with spread arguments. If it stops, goja calls the first of them.
//
//	(a?.f)(...args)  →  (Host.missing(a) ? undefined : Host.method(…))(...args)
func (w *walker) spreadCall(call *ast.CallExpression) {
	if chain, ok := call.Callee.(*ast.OptionalChain); ok && spreads(call) {
		p := at(chain.Idx0())
		stops := w.takeApart(p, &chain.Expression, false)
		w.keepReceiver(p, &chain.Expression)
		call.Callee, w.rewritten, w.mendsChain = p.unless(stops, chain.Expression), true, true
	}
}

// optionalLink drops parentheses that change nothing, and that unbalance goja's stack before a call.
//
//	(a?.b)?.()  →  a?.b?.()
func (w *walker) optionalLink(link *ast.Optional) {
	if inner, ok := link.Expression.(*ast.OptionalChain); ok {
		link.Expression, w.rewritten, w.mendsChain = inner.Expression, true, true
	}
	w.expression(&link.Expression)
}

// reference walks what is called, where a chain must stay the member that it ends in.
func (w *walker) reference(slot *ast.Expression) {
	if chain, ok := (*slot).(*ast.OptionalChain); ok {
		if _, isCall := chain.Expression.(*ast.CallExpression); !isCall {
			slot = &chain.Expression
		}
	}
	w.expression(slot)
}

// objectOf gives the place of a member's object, or nil for what is no member.
func objectOf(member ast.Expression) *ast.Expression {
	switch member := member.(type) {
	case *ast.DotExpression:
		return &member.Left
	case *ast.PrivateDotExpression:
		return &member.Left
	case *ast.BracketExpression:
		return &member.Left
	}
	return nil
}

func isReference(callee ast.Expression) bool {
	switch callee := callee.(type) {
	case *ast.Optional:
		return isReference(callee.Expression)
	case *ast.Identifier:
		return true
	}
	return objectOf(callee) != nil
}

func spreads(call *ast.CallExpression) bool {
	return slices.ContainsFunc(call.ArgumentList, func(arg ast.Expression) bool {
		_, isSpread := arg.(*ast.SpreadElement)
		return isSpread
	})
}

// leaks reports whether a chain that stops early may leave something on goja's stack: the
// marker of a call that spreads, or the receiver of a call of what is no name or member.
func leaks(link ast.Expression) bool {
	switch link := link.(type) {
	case *ast.CallExpression:
		return leaks(link.Callee) || !isReference(link.Callee) || spreads(link)
	case *ast.Optional:
		return leaks(link.Expression)
	}
	object := objectOf(link)
	return object != nil && leaks(*object)
}
