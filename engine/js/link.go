package js

import (
	"fmt"
	"slices"
	"strconv"

	"github.com/dop251/goja"

	"github.com/hesod/hesod/engine/js/native"
	"github.com/hesod/hesod/engine/js/syntax"
)

// offer is one of a module's own exports, or else a forward.
type offer struct {
	export  int
	forward *syntax.Binding
}

// origin is where a name is finally bound: an export of a module, or its namespace.
type origin struct {
	module *Module
	export int
}

const wholeNamespace = -1

// link connects the imports of m's graph to their exports. If it throws,
// nothing in the graph has changed.
func (m *Module) link() {
	var graph []*Module
	m.collectUnlinked(&graph, map[*Module]bool{})
	for _, member := range graph {
		for _, forward := range member.info.Forwards {
			member.require(forward)
		}
		member.imports = make([]origin, len(member.info.Imports))
		for i, binding := range member.info.Imports {
			member.imports[i] = member.require(binding)
		}
	}
	tables := make([]*goja.Object, len(graph))
	for i, member := range graph {
		tables[i] = member.instantiate()
	}
	for i, member := range graph {
		for j, imported := range member.imports {
			native.Check(tables[i].Set(strconv.Itoa(j), imported.getter()))
		}
		member.status = linked
	}
}

func (m *Module) collectUnlinked(graph *[]*Module, seen map[*Module]bool) {
	if m.status != unlinked || seen[m] {
		return
	}
	native.Check(m.broken)
	seen[m] = true
	m.offers = map[string]offer{}
	first := map[string]int{} // two names for one binding must have one origin
	for i, export := range m.info.Exports {
		if _, ok := first[export.Local]; !ok {
			first[export.Local] = i
		}
		m.offers[export.As] = offer{export: first[export.Local]}
	}
	for i, forward := range m.info.Forwards {
		m.offers[forward.As] = offer{forward: &m.info.Forwards[i]}
	}
	for request := range m.requests {
		m.dependency(request).collectUnlinked(graph, seen)
	}
	*graph = append(*graph, m)
}

// instantiate creates m's declarations. It returns the table from which m will
// read the getters of its imports.
func (m *Module) instantiate() *goja.Object {
	r := m.runtime
	if m.program == nil {
		m.getters = []goja.Value{r.native(func(goja.FunctionCall) goja.Value { return m.json })}
		return nil
	}
	importer, table := r.importer(m.url), r.VM.NewArray()
	native.Check(importer.Set("meta", r.importMeta(m.url)))
	m.body = native.Call(r.run(m.program, nil), goja.Undefined(), importer, table).(*goja.Object)
	getters, _ := m.resume("next", goja.Undefined())
	m.getters = make([]goja.Value, len(m.info.Exports))
	for i := range m.getters {
		m.getters[i] = getters.(*goja.Object).GetIdx(int64(i))
	}
	return table
}

// resume calls next or throw on m's body.
func (m *Module) resume(method string, argument goja.Value) (yielded goja.Value, done bool) {
	result := native.Call(m.body.Get(method), m.body, argument).(*goja.Object)
	return result.Get("value"), result.Get("done").ToBoolean()
}

// require finds what one of m's bindings refers to, or throws a SyntaxError.
func (m *Module) require(binding syntax.Binding) origin {
	found := m.follow(binding, map[query]bool{})
	if len(found) == 1 {
		return found[0]
	}
	problem := "does not provide an export named"
	if len(found) > 1 {
		problem = "contains conflicting star exports for name"
	}
	message := fmt.Sprintf("The requested module '%s' %s '%s'", m.info.Requests[binding.Request].Specifier, problem, binding.Name)
	panic(m.runtime.syntaxError(&syntax.Error{Message: message, URL: m.url}))
}

type query struct {
	module *Module
	name   string
}

func (m *Module) follow(binding syntax.Binding, asked map[query]bool) []origin {
	if binding.Namespace {
		return []origin{{m.dependency(binding.Request), wholeNamespace}}
	}
	return m.dependency(binding.Request).origins(binding.Name, asked)
}

// origins returns the distinct bindings that m exports as name. More than one is ambiguous.
func (m *Module) origins(name string, asked map[query]bool) (found []origin) {
	offered, direct := m.offers[name]
	if direct && offered.forward == nil {
		return []origin{{m, offered.export}}
	}
	if asked[query{m, name}] {
		return nil
	}
	asked[query{m, name}] = true
	if direct {
		return m.follow(*offered.forward, asked)
	}
	if name == "default" {
		return nil
	}
	for _, star := range m.info.Stars {
		for _, o := range m.dependency(star).origins(name, asked) {
			if !slices.Contains(found, o) {
				found = append(found, o)
			}
		}
	}
	return found
}

func (o origin) getter() goja.Value {
	if o.export == wholeNamespace {
		return o.module.runtime.native(func(goja.FunctionCall) goja.Value { return o.module.namespaceObject() })
	}
	return o.module.getters[o.export]
}

// settledValue returns the binding's value if that is final, and otherwise undefined.
func (o origin) settledValue() goja.Value {
	m := o.module
	if o.export == wholeNamespace {
		return m.namespaceObject()
	}
	if !m.info.Exports[o.export].Stable {
		return goja.Undefined()
	}
	value := goja.Undefined()
	// In a cycle the getter throws if the binding is not initialized yet.
	_ = m.runtime.VM.Try(func() { value = native.Call(o.getter(), goja.Undefined()) })
	return value
}
