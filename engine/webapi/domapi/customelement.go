package domapi

import (
	"cmp"
	"slices"

	"github.com/dop251/goja"

	"github.com/hesod/hesod/engine/bind"
	"github.com/hesod/hesod/engine/dom"
	"github.com/hesod/hesod/engine/forms"
	"github.com/hesod/hesod/engine/selector"
	"github.com/hesod/hesod/engine/window"
)

// customState is what is known of an element that is, or may become, a custom element.
type customState struct {
	// definition is set once the element has been constructed, and constructing while it is upgraded.
	definition, constructing *definition
	// attempted says that construction has begun; an element gets only one try.
	attempted bool
	// ownsShadow says that the shadow root was attached after construction began.
	ownsShadow bool
	// fromParser says that the parser has yet to insert the element, and runs its reactions itself.
	fromParser bool
	reactions  []func()
}

func (s *customState) constructedBy() *definition { return cmp.Or(s.definition, s.constructing) }

var customStates dom.Slot[customState]

// definitionFor is the definition that the element's registry has for it, or nil.
func definitionFor(element *dom.Node) *definition {
	if !element.MayBeCustom() {
		return nil
	}
	if r := registryFor(element); r != nil {
		if d := cmp.Or(r.byName[element.Name], r.byName[element.IsValue()]); d != nil && d.localName == element.Name {
			return d
		}
	}
	return nil
}

// upgradeTree queues the upgrades of root and the elements below it, and returns root.
func upgradeTree(root *dom.Node) *dom.Node {
	if root.Doc.Definitions != nil {
		tryUpgrade(root)
		for element := range root.DeepElements() {
			tryUpgrade(element)
		}
	}
	return root
}

func tryUpgrade(element *dom.Node) {
	if d := definitionFor(element); d != nil && element.IsElement() && !customStates.Ensure(element).attempted {
		d.enqueue(element, func() { d.upgrade(element) })
	}
}

// upgrade runs the constructor on an element that already exists. It is one of the element's reactions.
func (d *definition) upgrade(element *dom.Node) {
	state, realm := customStates.Ensure(element), d.window.Realm()
	if state.attempted {
		return
	}
	state.attempted, state.constructing = true, d
	for _, attr := range element.Attrs {
		state.add(d.attributeReaction(dom.AttrChange{Element: element, Attr: attr, Added: true}))
	}
	if element.Connected() {
		state.add(d.reaction(element, connectedCallback))
	}
	d.upgrading = append(d.upgrading, element)
	defer func() {
		d.upgrading = d.upgrading[:len(d.upgrading)-1]
		state.constructing = nil
		if state.definition == nil {
			state.reactions = nil
		}
	}()
	if element.ShadowRoot() != nil && slices.Contains(d.disabledFeatures, "shadow") {
		realm.Check(dom.Throw("NotSupportedError", "The element has a shadow root, which its class disables."))
	}
	if d.construct() != realm.Wrap(element) {
		realm.Check(bind.TypeError("custom element constructors must call super() first and must not return a different object"))
	}
	d.claim(element)
}

func (d *definition) construct() *goja.Object {
	realm := d.window.Realm()
	// One class can be defined in several registries, and super() must know which is meant.
	global := registryOf(d.window)
	outer := global.active[d.constructor]
	global.active[d.constructor] = d
	defer func() { global.active[d.constructor] = outer }()

	object, err := realm.VM.New(d.constructor)
	realm.Check(err)
	return object
}

// claim makes element a custom element of this definition.
func (d *definition) claim(element *dom.Node) {
	state := customStates.Ensure(element)
	state.definition, state.attempted = d, true
	selector.UpdateState(element, func(s *selector.State) { s.Defined = true })
	if d.formAssociated {
		forms.MakeCustom(element, d.formCallbacks(element))
	}
}

// createdByScript finishes createElement, whose options are argument i.
func createdByScript(c bind.Call, i int, element *dom.Node) *dom.Node {
	element.SetRegistry(registryOption(c, i, element.Doc))
	if is := c.Option(i, "is"); is != nil {
		if c.Option(i, "customElementRegistry") != nil {
			c.Check(dom.Throw("NotSupportedError", "A customized built-in element cannot have a registry of its own."))
		}
		element.SetIsValue(c.Text(is))
	}
	if d := definitionFor(element); d != nil {
		return d.create(element)
	}
	return element
}

// create gives what the constructor makes in the place of a new element, or that element if it fails.
func (d *definition) create(element *dom.Node) *dom.Node {
	made, realm := element, d.window.Realm()
	if d.name != d.localName {
		realm.Turn(func() { d.upgrade(element) })
		return element
	}
	realm.Turn(func() {
		n, _ := bind.Unwrap[*dom.Node](realm, d.construct())
		switch {
		case !n.IsElement() || n.NS != dom.HTML:
			realm.Check(bind.TypeError("The result must implement HTMLElement interface"))
		case len(n.Attrs) > 0 || n.FirstChild != nil || n.Parent != nil || n.Doc != element.Doc || n.Name != element.Name:
			realm.Check(dom.Throw("NotSupportedError", "The result must be a new element with no attributes, children or parent."))
		}
		made = n
	})
	if made == element {
		customStates.Ensure(element).attempted = true
		failedElements.Ensure(element)
	}
	made.SetPrefix(element.Prefix())
	made.SetRegistry(element.Registry())
	return made
}

// definitions implements [dom.Definitions].
type definitions struct{}

func (definitions) DisablesShadow(element *dom.Node) bool {
	d := definitionFor(element)
	return d != nil && slices.Contains(d.disabledFeatures, "shadow")
}

// Construct runs the constructor before the element has attributes, and their callbacks once it has them all.
func (definitions) Construct(element *dom.Node) *dom.Node {
	d, doc, attrs := definitionFor(element), element.Doc, element.Attrs
	if d == nil {
		return element
	}
	doc.Constructing++
	defer func() { doc.Constructing-- }()
	d.window.Realm().Turn(func() {}) // a microtask checkpoint

	element.Attrs = nil
	element = d.create(element)
	state := customStates.Ensure(element)
	state.fromParser = true
	for _, attr := range attrs {
		element.SetAttrNS(attr)
	}
	d.react(state)
	return element
}

// failedElements marks those that stand in for an element whose constructor threw.
var failedElements dom.Slot[struct{}]

// customElementConstructor is the constructor of an HTML element interface, which only a custom element may call.
func customElementConstructor(iface string) func(bind.Call) any {
	return func(c bind.Call) any {
		w := window.Of(c)
		global := registryOf(w)
		d := cmp.Or(global.active[c.NewTarget], global.byConstructor[c.NewTarget])
		if d == nil || c.NewTarget == c.Constructor(iface) || htmlInterface(d.localName) != iface {
			return bind.TypeError("Illegal constructor")
		}
		if len(d.upgrading) == 0 {
			element := w.Doc.CreateElement(dom.HTML, d.localName)
			if d.name != d.localName {
				element.SetIsValue(d.name)
			}
			element.SetRegistry(d.registry.association())
			d.claim(element)
			return element
		}
		top := &d.upgrading[len(d.upgrading)-1]
		element := *top
		if element == nil {
			return bind.TypeError("This instance is already constructed")
		}
		*top = nil
		return element
	}
}

// CheckInternals says why an element cannot have ElementInternals, if it cannot.
func CheckInternals(element *dom.Node) error {
	switch d := customStates.Ensure(element).constructedBy(); {
	case d == nil || d.name != d.localName:
		return dom.Throw("NotSupportedError", "Unable to attach ElementInternals to anything but an autonomous custom element.")
	case slices.Contains(d.disabledFeatures, "internals"):
		return dom.Throw("NotSupportedError", "ElementInternals is disabled by disabledFeature static field.")
	case d.formAssociated:
		forms.DeclareCustom(element) // its constructor may set its value
	}
	return nil
}

// OwnShadowRoot is the shadow root that a custom element's internals may see, or nil.
func OwnShadowRoot(element *dom.Node) *dom.Node {
	if root := element.ShadowRoot(); root != nil && (root.Shadow().Declarative || customStates.Ensure(element).ownsShadow) {
		return root
	}
	return nil
}
