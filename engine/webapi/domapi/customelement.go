package domapi

import (
	"cmp"
	"slices"
	"strings"

	"github.com/dop251/goja"

	"github.com/hesod/hesod/engine/bind"
	"github.com/hesod/hesod/engine/dom"
	"github.com/hesod/hesod/engine/selector"
	"github.com/hesod/hesod/engine/window"
)

// customState is what is known of an element that is, or may become, a custom element.
type customState struct {
	// is names the customized built-in element that createElement was asked for.
	is string
	// definition is set once the element has been constructed.
	definition *definition
	// attempted says that construction has begun; an element gets only one try.
	attempted bool
	reactions []func()
}

var customStates dom.Slot[customState]

// definitionFor is the definition that the element's document has for it, or nil.
func definitionFor(element *dom.Node) *definition {
	r := registries.Get(element.Doc.Root)
	if r == nil || element.NS != dom.HTML {
		return nil
	}
	name := element.Name
	if element.Tag != 0 && !strings.Contains(name, "-") {
		name = element.Attr("is")
		if state := customStates.Get(element); state != nil {
			name = cmp.Or(state.is, name)
		}
	}
	if d := r.byName[name]; d != nil && d.localName == element.Name {
		return d
	}
	return nil
}

// upgradeTree queues the upgrades of root and the elements below it, and returns root.
func upgradeTree(root *dom.Node) *dom.Node {
	if registries.Get(root.Doc.Root) != nil {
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
	state.attempted = true
	for _, attr := range element.Attrs {
		state.add(d.attributeReaction(dom.AttrChange{Element: element, Attr: attr, Added: true}))
	}
	if element.Connected() {
		state.add(d.reaction(element, connectedCallback))
	}
	d.upgrading = append(d.upgrading, element)
	defer func() {
		d.upgrading = d.upgrading[:len(d.upgrading)-1]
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
	d.adopt(element)
}

func (d *definition) construct() *goja.Object {
	realm := d.window.Realm()
	object, err := realm.VM.New(d.constructor)
	realm.Check(err)
	return object
}

// adopt makes element a custom element of this definition.
func (d *definition) adopt(element *dom.Node) {
	state := customStates.Ensure(element)
	state.definition, state.attempted = d, true
	selector.UpdateState(element, func(s *selector.State) { s.Defined = true })
}

// constructIfCustom finishes createElement: it gives element, or what a definition's constructor makes in its place.
func constructIfCustom(element *dom.Node, is goja.Value) *dom.Node {
	if !bind.IsNullish(is) {
		customStates.Ensure(element).is = is.String()
	}
	d := definitionFor(element)
	if d == nil || d.name != d.localName {
		tryUpgrade(element)
		return element
	}
	made, realm := element, d.window.Realm()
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
	return made
}

// failedElements marks those that stand in for an element whose constructor threw.
var failedElements dom.Slot[struct{}]

// customElementConstructor is the constructor of an HTML element interface, which only a custom element may call.
func customElementConstructor(iface string) func(bind.Call) any {
	return func(c bind.Call) any {
		w := window.Of(c)
		d := registryOf(w).byConstructor[c.NewTarget]
		if d == nil || c.NewTarget == c.Constructor(iface) || htmlInterface(d.localName) != iface {
			return bind.TypeError("Illegal constructor")
		}
		if len(d.upgrading) == 0 {
			element := w.Doc.CreateElement(dom.HTML, d.localName)
			d.adopt(element)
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
