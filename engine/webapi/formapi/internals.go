package formapi

import (
	"slices"

	"github.com/hesod/hesod/engine/bind"
	"github.com/hesod/hesod/engine/dom"
	"github.com/hesod/hesod/engine/forms"
	"github.com/hesod/hesod/engine/webapi/domapi"
	"github.com/hesod/hesod/engine/webapi/reflected"
	"github.com/hesod/hesod/engine/webapi/webidl"
	"github.com/hesod/hesod/engine/wrapped"
)

// internals is an ElementInternals.
type internals struct {
	wrapped.Value
	element *dom.Node
	// semantics is in no tree, and holds the element's default role and states as its attributes.
	semantics *dom.Node
	states    *stateSet
}

var attachedInternals dom.Slot[internals]

func init() {
	bind.Extend("HTMLElement", func() []bind.Member { return []bind.Member{bind.Method("attachInternals", 0, attachInternals)} })
	bind.DefineFor[*internals](bind.Interface{Name: "ElementInternals", Members: func() []bind.Member {
		return slices.Concat(
			[]bind.Member{
				bind.Getter("shadowRoot", func(_ bind.Call, i *internals) any { return domapi.OwnShadowRoot(i.element) }),
				bind.Getter("states", func(_ bind.Call, i *internals) any { return i.states }),
			},
			bind.Via(domapi.ARIAMembers(), func(_ bind.Call, i *internals) any { return i.semantics }),
			bind.Via(append(constraintMembers(), labelsMember(), bind.Void("setFormValue", 1, setFormValue), bind.Void("setValidity", 0, setValidity)), customControl),
		)
	}})
}

func attachInternals(c bind.Call, n *dom.Node) any {
	c.Check(domapi.CheckInternals(n))
	if attachedInternals.Get(n) != nil {
		return dom.Throw("NotSupportedError", "ElementInternals for the specified element was already attached.")
	}
	i := attachedInternals.Ensure(n)
	*i = internals{element: n, semantics: n.StandIn(), states: newStateSet(n)}
	return i
}

func customControl(c bind.Call, i *internals) any {
	if !forms.IsCustom(i.element) {
		c.Check(dom.Throw("NotSupportedError", "The target element is not a form-associated custom element."))
	}
	return i.element
}

// setFormValue ignores its second argument, the state to restore, as no control's state outlives its document.
func setFormValue(c bind.Call, n *dom.Node) {
	if list, ok := bind.Unwrap[*forms.EntryList](c.Realm, c.Arg(0)); ok {
		forms.SetCustomValue(n, slices.Clone(list.Entries), true)
	} else if file, ok := bind.Unwrap[*forms.File](c.Realm, c.Arg(0)); ok {
		forms.SetCustomValue(n, []forms.Entry{{File: file}}, false)
	} else if bind.IsNullish(c.Arg(0)) {
		forms.SetCustomValue(n, nil, false)
	} else {
		forms.SetCustomValue(n, []forms.Entry{{Value: c.String(0)}}, false)
	}
}

func setValidity(c bind.Call, n *dom.Node) {
	var validity forms.Validity
	for bit, name := range constraintNames {
		if c.Flag(0, name) {
			validity |= 1 << bit
		}
	}
	var message string
	if validity != 0 {
		message = c.StringOr(1, "")
		webidl.Require(c.Realm, message != "", "The second argument should not be empty if one or more flags in the first argument are true.")
	}
	var anchor *dom.Node
	if c.Has(2) {
		anchor = reflected.ElementArg(c.With(c.Arg(2)))
		webidl.Require(c.Realm, anchor.NS == dom.HTML, "parameter 3 is not of type 'HTMLElement'.")
		if !n.DeepContains(anchor) {
			c.Check(dom.Throw("NotFoundError", "The anchor must be inside the element."))
		}
	}
	forms.SetCustomState(n, validity, message, anchor)
}
