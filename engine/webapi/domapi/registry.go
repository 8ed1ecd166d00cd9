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
