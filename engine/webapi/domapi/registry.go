package domapi

import (
	"github.com/dop251/goja"

	"github.com/hesod/hesod/engine/bind"
	"github.com/hesod/hesod/engine/dom"
	"github.com/hesod/hesod/engine/window"
)

// registry is a window's CustomElementRegistry. It is kept on the document, where the elements find it.
type registry struct {
	window        *window.Window
	byName        map[string]*definition
	byConstructor map[goja.Value]*definition
	awaited       map[string]awaitedDefinition
	defining      bool
}

// definition is what define was told of one custom element.
type definition struct {
	window          *window.Window
	name, localName string
	constructor     goja.Value
	callbacks       map[string]goja.Value

	observedAttributes, disabledFeatures []string
	// upgrading is the stack of elements whose constructors are running; one that has called super is nil.
	upgrading []*dom.Node
}

type awaitedDefinition struct {
	promise goja.Value
	settle  func(any)
}

var registries dom.Slot[registry]

func init() {
	bind.DefineFor[*registry](bind.Interface{Name: "CustomElementRegistry", Members: registryMembers})
	bind.Extend("Window", func() []bind.Member { return []bind.Member{getter("customElements", registryOf)} })
}

func registryOf(w *window.Window) *registry {
	r := registries.Ensure(w.Doc.Root)
	if r.window == nil {
		*r = registry{
			window: w, byName: map[string]*definition{},
			byConstructor: map[goja.Value]*definition{}, awaited: map[string]awaitedDefinition{},
		}
	}
	return r
}

func registryMembers() []bind.Member {
	return []bind.Member{
		bind.Void("define", 2, define),
		bind.Method("get", 1, func(c bind.Call, r *registry) any {
			if d := r.byName[c.String(0)]; d != nil {
				return d.constructor
			}
			return goja.Undefined()
		}),
		bind.Method("getName", 1, func(c bind.Call, r *registry) any {
			if d := r.byConstructor[c.Callback(0)]; d != nil {
				return d.name
			}
			return nil
		}),
		bind.Method("whenDefined", 1, whenDefined),
		bind.Void("upgrade", 1, func(c bind.Call, _ *registry) { upgradeTree(nodeArg(c, 0)) }),
	}
}

func checkCustomName(name string) error {
	if !dom.IsCustomElementName(name) {
		return dom.Throw("SyntaxError", "%q is not a valid custom element name", name)
	}
	return nil
}

func whenDefined(c bind.Call, r *registry) any {
	name := c.String(0)
	if awaited, ok := r.awaited[name]; ok {
		return awaited.promise
	}
	promise, settle := c.Promise()
	if err := checkCustomName(name); err != nil {
		settle(err)
	} else if d := r.byName[name]; d != nil {
		settle(d.constructor)
	} else {
		r.awaited[name] = awaitedDefinition{promise, settle}
	}
	return promise
}

func define(c bind.Call, r *registry) {
	d := &definition{window: r.window, name: c.String(0), constructor: c.Callback(1)}
	d.localName = d.name
	extends := c.Option(2, "extends")
	if !bind.IsNullish(extends) {
		d.localName = c.Text(extends)
	}
	c.Check(r.checkDefinition(d, !bind.IsNullish(extends)))
	func() {
		r.defining = true
		defer func() { r.defining = false }()
		d.readClass(c)
	}()
	r.byName[d.name], r.byConstructor[d.constructor] = d, d
	watchCustomElements(r.window.Doc)
	for element := range r.window.Doc.Root.DeepElements() {
		if element.Name == d.localName {
			tryUpgrade(element)
		}
	}
	if awaited, ok := r.awaited[d.name]; ok {
		delete(r.awaited, d.name)
		awaited.settle(d.constructor)
	}
}

func (r *registry) checkDefinition(d *definition, extends bool) error {
	if _, ok := goja.AssertConstructor(d.constructor); !ok {
		return bind.TypeError("The constructor argument is not a constructor.")
	}
	if err := checkCustomName(d.name); err != nil {
		return err
	}
	switch {
	case r.byName[d.name] != nil:
		return dom.Throw("NotSupportedError", "the name %q has already been used with this registry", d.name)
	case r.byConstructor[d.constructor] != nil:
		return dom.Throw("NotSupportedError", "this constructor has already been used with this registry")
	case extends && (dom.IsCustomElementName(d.localName) || htmlInterface(d.localName) == "HTMLUnknownElement"):
		return dom.Throw("NotSupportedError", "%q is not an element that can be extended", d.localName)
	case r.defining:
		return dom.Throw("NotSupportedError", "an element is already being defined")
	}
	return nil
}

// readClass takes the callbacks and static fields, which script can no longer change afterwards.
func (d *definition) readClass(c bind.Call) {
	class := c.With(d.constructor)
	prototype, ok := class.Option(0, "prototype").(*goja.Object)
	if !ok {
		c.Check(bind.TypeError("The constructor's prototype is not an object."))
	}
	d.callbacks = map[string]goja.Value{}
	for _, name := range []string{connectedCallback, disconnectedCallback, adoptedCallback, attributeChangedCallback} {
		if callback := c.With(prototype).Option(0, name); callback != nil {
			d.callbacks[name] = c.With(callback).Callback(0)
		}
	}
	list := func(name string) []string {
		if value := class.Option(0, name); value != nil {
			return stringSequence(c, value)
		}
		return nil
	}
	if d.callbacks[attributeChangedCallback] != nil {
		d.observedAttributes = list("observedAttributes")
	}
	d.disabledFeatures = list("disabledFeatures")
}
