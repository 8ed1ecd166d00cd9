package domapi

import (
	"slices"

	"github.com/dop251/goja"

	"github.com/hesod/hesod/engine/bind"
	"github.com/hesod/hesod/engine/dom"
	"github.com/hesod/hesod/engine/window"
	"github.com/hesod/hesod/engine/wrapped"
)

// registry is a CustomElementRegistry. A window's own is kept on its document, where the elements find it.
type registry struct {
	wrapped.Value
	window        *window.Window
	byName        map[string]*definition
	byConstructor map[goja.Value]*definition
	awaited       map[string]awaitedDefinition
	// active has the definitions whose constructors are running; only a window's own registry keeps it.
	active map[goja.Value]*definition
	// documents lists those in which the registry has been used.
	documents        []*dom.Document
	scoped, defining bool
}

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

type awaitedDefinition struct {
	promise goja.Value
	settle  func(any)
}

var registries dom.Slot[registry]

func init() {
	bind.DefineFor[*registry](bind.Interface{Name: "CustomElementRegistry", Members: registryMembers, Construct: func(c bind.Call) any {
		r := newRegistry(window.Of(c))
		r.scoped = true
		return &r
	}})
	for _, name := range []string{"Document", "Element", "ShadowRoot"} {
		bind.Extend(name, func() []bind.Member {
			return []bind.Member{getter("customElementRegistry", func(n *dom.Node) *registry {
				if w, shown := n.Doc.View.(*window.Window); shown {
					registryOf(w)
				}
				return registryFor(n)
			})}
		})
	}
	bind.Extend("Window", func() []bind.Member { return []bind.Member{getter("customElements", registryOf)} })
}

func newRegistry(w *window.Window) registry {
	return registry{
		window: w, byName: map[string]*definition{}, awaited: map[string]awaitedDefinition{},
		byConstructor: map[goja.Value]*definition{}, active: map[goja.Value]*definition{},
	}
}

func registryOf(w *window.Window) *registry {
	r := registries.Ensure(w.Doc.Root)
	if r.window == nil {
		*r = newRegistry(w)
	}
	return r
}

// registryFor is a node's registry, or nil if it has none or script has never asked for it.
func registryFor(n *dom.Node) *registry {
	if n.Registry() == (dom.Registry{}) {
		return registries.Get(n.Doc.Root)
	}
	r, _ := n.Registry().Scoped.(*registry)
	return r
}

// association is how a node refers to the registry.
func (r *registry) association() dom.Registry {
	if r.scoped {
		return dom.Registry{Scoped: r}
	}
	return dom.Registry{}
}

// serve makes the registry's definitions apply in a document.
func (r *registry) serve(doc *dom.Document) {
	if !slices.Contains(r.documents, doc) {
		r.documents = append(r.documents, doc)
		watchCustomElements(doc)
	}
}

// lendTo is association for a node of doc, which cannot use the registry of another window.
func (r *registry) lendTo(c bind.Call, doc *dom.Document) dom.Registry {
	if !r.scoped && r.window.Doc != doc {
		c.Check(dom.Throw("NotSupportedError", "A window's registry serves only its own document."))
	}
	r.serve(doc)
	return r.association()
}

// registryOption reads the registry from the dictionary that is argument i. The default is the document's.
func registryOption(c bind.Call, i int, doc *dom.Document) dom.Registry {
	switch value := c.Option(i, "customElementRegistry"); {
	case value == nil:
		return doc.Root.Registry()
	case goja.IsNull(value):
		return dom.Registry{None: true}
	default:
		return bind.Arg[*registry](c.With(value), 0, "CustomElementRegistry").lendTo(c, doc)
	}
}

// initialize gives the registry to the nodes of one tree that have none.
func initialize(c bind.Call, r *registry) {
	root := nodeArg(c, 0)
	if !r.scoped && root.Type == dom.DocumentNode {
		c.Check(dom.Throw("NotSupportedError", "A window's registry cannot initialize a document."))
	}
	association := r.lendTo(c, root.Doc)
	for n := root; n != nil; n = n.Next(root) {
		if n.LacksRegistry() && (n.IsElement() || n.Type == dom.DocumentNode || n.Host() != nil) {
			n.SetRegistry(association)
		}
		r.tryUpgrade(n)
	}
}

func (r *registry) tryUpgrade(n *dom.Node) {
	if registryFor(n) == r {
		tryUpgrade(n)
	}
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
		bind.Void("upgrade", 1, func(c bind.Call, r *registry) {
			root := nodeArg(c, 0)
			r.tryUpgrade(root)
			for element := range root.DeepElements() {
				r.tryUpgrade(element)
			}
		}),
		bind.Void("initialize", 1, initialize),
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
