package js

import (
	"maps"
	"slices"

	"github.com/dop251/goja"

	"github.com/hesod/hesod/engine/js/native"
)

// namespaceObject has an accessor for each export, which is much faster in goja
// than the proxy that could pass them off as data properties.
func (m *Module) namespaceObject() *goja.Object {
	if m.namespace != nil {
		return m.namespace
	}
	r := m.runtime
	m.namespace = r.VM.CreateObject(nil)
	names := map[string]offer{}
	m.collectNames(names, map[*Module]bool{})
	for _, name := range slices.Sorted(maps.Keys(names)) {
		if found := m.origins(name, map[query]bool{}); len(found) == 1 {
			native.Check(m.namespace.DefineAccessorProperty(name, found[0].getter(), nil, goja.FLAG_FALSE, goja.FLAG_TRUE))
		}
	}
	native.Check(m.namespace.DefineDataPropertySymbol(goja.SymToStringTag, r.VM.ToValue("Module"), goja.FLAG_FALSE, goja.FLAG_FALSE, goja.FLAG_FALSE))
	native.Must(r.kit.preventExtensions(nil, m.namespace))
	return m.namespace
}

func (m *Module) collectNames(names map[string]offer, seen map[*Module]bool) {
	if seen[m] {
		return
	}
	seen[m] = true
	maps.Copy(names, m.offers)
	for _, star := range m.info.Stars {
		m.dependency(star).collectNames(names, seen)
	}
}
