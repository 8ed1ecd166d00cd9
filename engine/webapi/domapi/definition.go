package domapi

import (
	"github.com/dop251/goja"

	"github.com/hesod/hesod/engine/bind"
	"github.com/hesod/hesod/engine/dom"
	"github.com/hesod/hesod/engine/window"
)

// definition is what define was told of one custom element.
type definition struct {
	window          *window.Window
	registry        *registry
	name, localName string
	formAssociated  bool
	constructor     goja.Value
	callbacks       map[string]goja.Value

	observedAttributes, disabledFeatures []string
	// upgrading is the stack of elements whose constructors are running; one that has called super is nil.
	upgrading []*dom.Node
}

func define(c bind.Call, r *registry) {
	d := &definition{window: r.window, registry: r, name: c.String(0), constructor: c.Callback(1)}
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
	r.serve(r.window.Doc) // first, so that the document's elements are found waiting
	r.byName[d.name], r.byConstructor[d.constructor] = d, d
	for _, doc := range r.documents {
		for _, element := range waitingIn.Get(doc.Root).take(d) {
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
	case extends && r.scoped:
		return dom.Throw("NotSupportedError", "a scoped registry cannot extend built-in elements")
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
	readCallbacks := func(names ...string) {
		for _, name := range names {
			if callback := c.With(prototype).Option(0, name); callback != nil {
				d.callbacks[name] = c.With(callback).Callback(0)
			}
		}
	}
	readCallbacks(connectedCallback, disconnectedCallback, connectedMoveCallback, adoptedCallback, attributeChangedCallback)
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
	if d.formAssociated = class.Flag(0, "formAssociated"); d.formAssociated {
		readCallbacks(formAssociatedCallback, formResetCallback, formDisabledCallback, formStateRestoreCallback)
	}
}
