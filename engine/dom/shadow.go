package dom

import (
	"iter"

	"golang.org/x/net/html/atom"
)

// ShadowInit holds the options of attachShadow.
type ShadowInit struct {
	Closed, DelegatesFocus, Clonable, Serializable bool
	// Manual says that slots show what [Node.Assign] gave them, whatever the names.
	Manual bool
	// Declarative marks a root that the parser made, which script may claim once.
	Declarative bool
}

// Mode is "open" or "closed".
func (init ShadowInit) Mode() string {
	if init.Closed {
		return "closed"
	}
	return "open"
}

// Shadow joins a host to its shadow root.
type Shadow struct {
	ShadowInit
	Host, Root *Node
}

// AttachShadow gives the element a shadow root.
func (n *Node) AttachShadow(init ShadowInit) (*Node, error) {
	if !n.canHostShadow() {
		return nil, Throw("NotSupportedError", "This element does not support attachShadow")
	}
	if definitions := n.Doc.Definitions; definitions != nil && definitions.DisablesShadow(n) {
		return nil, Throw("NotSupportedError", "attachShadow() is disabled by disabledFeatures static field.")
	}
	existing := n.Shadow()
	if existing == nil {
		return n.attachShadow(init), nil
	}
	if init.Declarative || !existing.Declarative || existing.Closed != init.Closed {
		return nil, Throw("NotSupportedError", "Shadow root cannot be created on a host which already hosts a shadow tree.")
	}
	existing.Declarative = false
	existing.Root.ReplaceAll(nil)
	return existing.Root, nil
}

func (n *Node) attachShadow(init ShadowInit) *Node {
	root := n.Doc.CreateFragment()
	root.setConnected(n.connected)
	shadow := &Shadow{ShadowInit: init, Host: n, Root: root}
	n.ensureRare().shadow, root.ensureRare().shadow = shadow, shadow
	n.Doc.Version++
	n.tellTouched()
	return root
}

func (n *Node) canHostShadow() bool {
	switch n.Tag {
	case atom.Article, atom.Aside, atom.Blockquote, atom.Body, atom.Div, atom.Footer, atom.H1, atom.H2, atom.H3,
		atom.H4, atom.H5, atom.H6, atom.Header, atom.Main, atom.Nav, atom.P, atom.Section, atom.Span:
		return true
	}
	return n.NS == HTML && IsCustomElementName(n.Name)
}

// Shadow describes the shadow tree that n hosts or is the root of; nil if neither.
func (n *Node) Shadow() *Shadow {
	if n.rare == nil {
		return nil
	}
	return n.rare.shadow
}

// ShadowRoot is the shadow root that n hosts, open or closed, or nil.
func (n *Node) ShadowRoot() *Node {
	if s := n.Shadow(); s != nil && s.Host == n {
		return s.Root
	}
	return nil
}

// OpenShadowRoot is ShadowRoot, unless that is closed.
func (n *Node) OpenShadowRoot() *Node {
	if root := n.ShadowRoot(); root != nil && !root.Shadow().Closed {
		return root
	}
	return nil
}

// Host is the host of the shadow root n, and nil for any other node.
func (n *Node) Host() *Node {
	if s := n.Shadow(); s != nil && s.Root == n {
		return s.Host
	}
	return nil
}

// ParentOrHost is n's parent, or its host if it is a shadow root.
func (n *Node) ParentOrHost() *Node {
	if n.Parent != nil {
		return n.Parent
	}
	return n.Host()
}

// ComposedRoot is Root through shadow boundaries.
func (n *Node) ComposedRoot() *Node {
	for n.ParentOrHost() != nil {
		n = n.ParentOrHost()
	}
	return n
}

// DeepContains is Contains through shadow boundaries.
func (n *Node) DeepContains(other *Node) bool {
	for other != nil && other != n {
		other = other.ParentOrHost()
	}
	return other != nil
}

// Retarget is n as it is seen from another node: the outermost host that hides it, or n.
func (n *Node) Retarget(from *Node) *Node {
	for {
		root := n.Root()
		if root.Host() == nil || root.DeepContains(from) {
			return n
		}
		n = root.Host()
	}
}

// FlatChildren yields n's children as they are rendered: a host shows its
// shadow tree, and a slot what is assigned to it.
func (n *Node) FlatChildren() iter.Seq[*Node] {
	return func(yield func(*Node) bool) {
		if assigned := n.AssignedNodes(); len(assigned) > 0 {
			for _, c := range assigned {
				if !yield(c) {
					return
				}
			}
			return
		}
		parent := n
		if root := n.ShadowRoot(); root != nil {
			parent = root
		}
		for c := parent.FirstChild; c != nil && yield(c); {
			c = c.NextSibling
		}
	}
}

// FlatParent is n's parent as it is rendered; nil for a host's child that no slot shows.
func (n *Node) FlatParent() *Node {
	switch parent := n.Parent; {
	case parent == nil:
		return nil
	case parent.ShadowRoot() != nil:
		return n.AssignedSlot()
	case parent.Host() != nil:
		return parent.Host()
	default:
		return parent
	}
}

// FlatContains reports whether other, which may be nil, is n or is rendered inside it.
func (n *Node) FlatContains(other *Node) bool {
	for other != nil && other != n {
		other = other.FlatParent()
	}
	return other != nil
}
