package js

import (
	"cmp"
	"slices"

	"github.com/dop251/goja"
)

// evaluation is a module's state in ECMA-262's algorithm for cyclic modules,
// which finds each cycle by Tarjan's method and finishes it as one.
type evaluation struct {
	index, ancestor int
	cycleRoot       *Module
	thrown          goja.Value // nil unless it failed
	asyncOrder      int        // above 0 while it awaits, or waits for a module that does
	pending         int        // dependencies that it waits for
	parents         []*Module  // importers that wait for it
	waiters         []waiter
}

type waiter struct {
	finished func()
	failed   func(goja.Value)
}

// Evaluate runs the module after its imports, each of them once. failed gets
// what it throws: at once or, with top-level await, in a later turn. A module
// that failed before fails again with the same value. The error is an interrupt.
func (m *Module) Evaluate(failed func(thrown goja.Value)) error {
	return m.runtime.Enter(func() { m.evaluate(waiter{func() {}, failed}) })
}

func (m *Module) evaluate(w waiter) {
	if thrown := m.runtime.catch(m.link); thrown != nil {
		w.failed(thrown)
		return
	}
	var stack []*Module
	if thrown := m.visit(&stack); thrown != nil {
		for _, member := range stack {
			member.status, member.thrown, member.cycleRoot = evaluated, thrown, member
		}
		w.failed(thrown)
		return
	}
	switch root := cmp.Or(m.cycleRoot, m); {
	case root.thrown != nil:
		w.failed(root.thrown)
	case root.status == evaluatingAsync:
		root.waiters = append(root.waiters, w)
	default:
		w.finished()
	}
}

// visit evaluates m's graph depth first, as far as it can without waiting.
func (m *Module) visit(stack *[]*Module) (thrown goja.Value) {
	if m.status != linked {
		return m.thrown
	}
	m.status, m.index, m.ancestor = evaluating, len(*stack), len(*stack)
	*stack = append(*stack, m)
	for request := range m.requests {
		dependency := m.dependency(request)
		if thrown := dependency.visit(stack); thrown != nil {
			return thrown
		}
		if dependency.status == evaluating {
			m.ancestor = min(m.ancestor, dependency.ancestor)
		} else if dependency = dependency.cycleRoot; dependency.thrown != nil {
			return dependency.thrown
		}
		if dependency.asyncOrder > 0 {
			m.pending++
			dependency.parents = append(dependency.parents, m)
		}
	}
	if m.pending > 0 || m.info.Async {
		m.runtime.asyncModules++
		m.asyncOrder = m.runtime.asyncModules
	}
	if m.pending == 0 {
		if thrown := m.execute(); thrown != nil {
			return thrown
		}
	}
	if m.ancestor == m.index {
		for _, member := range (*stack)[m.index:] {
			member.status, member.cycleRoot = evaluated, m
			if member.asyncOrder > 0 {
				member.status = evaluatingAsync
			}
		}
		*stack = (*stack)[:m.index]
	}
	return nil
}

// execute starts m's body. One with top-level await reports its end in a later job.
func (m *Module) execute() (thrown goja.Value) {
	if m.program == nil {
		return nil
	}
	values := make([]any, len(m.imports))
	for i, imported := range m.imports {
		values[i] = imported.settledValue()
	}
	r := m.runtime
	if m.info.Async {
		m.proceed("next", r.VM.NewArray(values...))
		return nil
	}
	return r.catch(func() { m.resume("next", r.VM.NewArray(values...)) })
}

// proceed runs m's body up to its next await.
func (m *Module) proceed(method string, argument goja.Value) {
	r := m.runtime
	var awaited goja.Value
	var done bool
	thrown := r.catch(func() { awaited, done = m.resume(method, argument) })
	switch {
	case thrown != nil:
		r.QueueMicrotask(func() { m.reject(thrown) })
	case done:
		r.QueueMicrotask(m.fulfill)
	default:
		r.await(awaited, func(value goja.Value) { m.proceed("next", value) }, func(reason goja.Value) { m.proceed("throw", reason) })
	}
}

// fulfill finishes m and runs the importers that waited only for it.
func (m *Module) fulfill() {
	if m.status == evaluated {
		return
	}
	m.finish(nil)
	ready := m.release(nil)
	slices.SortFunc(ready, func(a, b *Module) int { return a.asyncOrder - b.asyncOrder })
	for _, importer := range ready {
		if importer.status == evaluated {
			continue
		}
		if thrown := importer.execute(); thrown != nil {
			importer.reject(thrown)
		} else if !importer.info.Async {
			importer.finish(nil)
		}
	}
}

// release appends the importers that can run once m has.
func (m *Module) release(ready []*Module) []*Module {
	for _, parent := range m.parents {
		if parent.status == evaluated || parent.cycleRoot.thrown != nil {
			continue
		}
		if parent.pending--; parent.pending == 0 {
			if ready = append(ready, parent); !parent.info.Async {
				ready = parent.release(ready)
			}
		}
	}
	return ready
}

func (m *Module) reject(thrown goja.Value) {
	if m.status == evaluated {
		return
	}
	m.finish(thrown)
	for _, parent := range m.parents {
		parent.reject(thrown)
	}
}

func (m *Module) finish(thrown goja.Value) {
	m.status, m.thrown, m.asyncOrder = evaluated, thrown, 0
	waiters := m.waiters
	m.waiters = nil
	for _, w := range waiters {
		if thrown != nil {
			w.failed(thrown)
		} else {
			w.finished()
		}
	}
}
