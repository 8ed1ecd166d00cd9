package forms

import "github.com/hesod/hesod/engine/dom"

// Callbacks tell a form-associated custom element what has happened to it. They must not run script.
type Callbacks struct {
	Associated func(form *dom.Node)
	Disabled   func(bool)
	Reset      func()
}

// custom is the state of a form-associated custom element, which its own script sets.
type custom struct {
	Callbacks
	// form and disabled are what the callbacks were last told.
	form     *dom.Node
	disabled bool

	// entries are sent under the element's name, unless they are named.
	entries  []Entry
	named    bool
	validity Validity
	message  string
	anchor   *dom.Node
}

var (
	customs dom.Slot[custom]
	// hasCustoms marks the root of a document that has had one, to spare other documents a search.
	hasCustoms dom.Slot[struct{}]
)

// IsCustom reports whether n is a form-associated custom element.
func IsCustom(n *dom.Node) bool { return n.Tag == 0 && customs.Get(n) != nil }

// DeclareCustom makes an element that is still being constructed a control.
func DeclareCustom(n *dom.Node) {
	if !IsCustom(n) {
		n.Reclassify(func() { customs.Ensure(n) })
	}
	regroup(n)
}

// MakeCustom makes a constructed element a control, and starts to call its callbacks.
func MakeCustom(n *dom.Node, callbacks Callbacks) {
	DeclareCustom(n)
	customs.Ensure(n).Callbacks = callbacks
	n.SetBehavior(&listed)
	regroup(n)
}

// tellCustom calls n's callbacks if it has another form, or has been disabled or enabled.
func tellCustom(n *dom.Node) {
	c := customs.Get(n)
	if c == nil || c.Associated == nil {
		return
	}
	hasCustoms.Ensure(n.Doc.Root)
	if form := Owner(n); form != c.form {
		c.form = form
		c.Associated(form)
	}
	if disabled := Disabled(n); disabled != c.disabled {
		c.disabled = disabled
		c.Disabled(disabled)
	}
}

func tellCustomsIn(root *dom.Node) {
	if hasCustoms.Get(root.Doc.Root) != nil {
		for n := range root.Elements() {
			tellCustom(n)
		}
	}
}

// SetCustomValue says what a custom element sends. Entries that are not named take the element's name.
func SetCustomValue(n *dom.Node, entries []Entry, named bool) {
	c := customs.Ensure(n)
	c.entries, c.named = entries, named
}

// SetCustomState says which constraints a custom element fails, and where to show that; anchor may be nil.
func SetCustomState(n *dom.Node, validity Validity, message string, anchor *dom.Node) {
	c := customs.Ensure(n)
	c.validity, c.message, c.anchor = validity, withNewlines(message, "\n"), anchor
	n.Doc.Version++
}

// ValidationAnchor is the element to focus when n is invalid.
func ValidationAnchor(n *dom.Node) *dom.Node {
	if c := customs.Get(n); c != nil && c.anchor != nil {
		return c.anchor
	}
	return n
}

func (l *EntryList) appendCustom(n *dom.Node) {
	c := customs.Get(n)
	for _, entry := range c.entries {
		if !c.named {
			entry.Name = n.Attr("name")
		}
		if c.named || entry.Name != "" {
			l.Append(entry)
		}
	}
}
