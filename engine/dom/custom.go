package dom

// This file has the little that trees, parsers and serializers must know of
// custom elements. Their definitions are script's, behind [Definitions].

// Registry says where a node's custom elements are defined. The zero value is
// the global registry of the node's window, or none if it has no window.
type Registry struct {
	// Scoped is a registry that script made.
	Scoped any
	// None says that there is no registry, even in a window.
	None bool
}

// Definitions is what a document's parser needs of custom elements.
type Definitions interface {
	// Construct gives what to insert for a new element: itself, or a custom element with its attributes.
	Construct(element *Node) *Node
	// DisablesShadow reports whether the element's class forbids a shadow root.
	DisablesShadow(element *Node) bool
}

type custom struct {
	is       string
	registry Registry
	behavior *Behavior
}

func (n *Node) custom() custom {
	if n.rare == nil || n.rare.custom == nil {
		return custom{}
	}
	return *n.rare.custom
}

func (n *Node) ensureCustom() *custom {
	rare := n.ensureRare()
	if rare.custom == nil {
		rare.custom = &custom{}
	}
	return rare.custom
}

// IsValue names the customized built-in element that n was made as, whatever its attribute says now.
func (n *Node) IsValue() string { return n.custom().is }

// SetIsValue changes IsValue.
func (n *Node) SetIsValue(is string) {
	if is != n.IsValue() {
		n.ensureCustom().is = is
	}
}

// MayBeCustom reports whether a definition could apply to n.
func (n *Node) MayBeCustom() bool {
	return n.IsValue() != "" && n.NS == HTML || n.Tag == 0 && n.NS == HTML && IsCustomElementName(n.Name)
}

// Registry is the registry of an element, a shadow root or a document.
func (n *Node) Registry() Registry { return n.custom().registry }

// SetRegistry changes Registry.
func (n *Node) SetRegistry(r Registry) {
	if r != n.Registry() {
		n.ensureCustom().registry = r
	}
}

// LacksRegistry reports whether no registry applies to n.
func (n *Node) LacksRegistry() bool {
	r := n.Registry()
	return r.None || r.Scoped == nil && n.Doc.View == nil
}

// SetBehavior gives one element steps of its own, in the place of those of its kind.
func (n *Node) SetBehavior(b *Behavior) { n.ensureCustom().behavior = b }

func (n *Node) behavior() *Behavior {
	if n.Tag == 0 {
		return n.custom().behavior
	}
	return behaviors[n.Tag]
}

// FragmentFor makes the fragment in which to parse markup for n, whose elements share n's registry.
func (n *Node) FragmentFor() *Node {
	if content := n.Content(); content != nil {
		return content.Doc.CreateFragment()
	}
	fragment := n.Doc.CreateFragment()
	fragment.SetRegistry(n.Registry())
	return fragment
}

// Constructed gives what a document's parser inserts for the new element n.
func (n *Node) Constructed() *Node {
	if n.Doc.Definitions == nil || !n.MayBeCustom() {
		return n
	}
	return n.Doc.Definitions.Construct(n)
}
