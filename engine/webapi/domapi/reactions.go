package domapi

import (
	"slices"

	"github.com/hesod/hesod/engine/dom"
	"github.com/hesod/hesod/engine/forms"
	"github.com/hesod/hesod/internal/fifo"
)

const (
	connectedCallback        = "connectedCallback"
	disconnectedCallback     = "disconnectedCallback"
	adoptedCallback          = "adoptedCallback"
	attributeChangedCallback = "attributeChangedCallback"
	connectedMoveCallback    = "connectedMoveCallback"
	formAssociatedCallback   = "formAssociatedCallback"
	formResetCallback        = "formResetCallback"
	formDisabledCallback     = "formDisabledCallback"
	formStateRestoreCallback = "formStateRestoreCallback"
)

func watchCustomElements(doc *dom.Document) {
	if doc.Definitions != nil {
		return
	}
	doc.Definitions = definitions{}
	watchWaiting(doc)
	doc.Watch(&dom.Watcher{
		Connected: func(element *dom.Node) {
			if d := definitionOf(element); d != nil {
				d.connected(element)
			} else {
				tryUpgrade(element)
			}
		},
		Moved: func(element *dom.Node) {
			switch d := definitionOf(element); {
			case d == nil:
			case d.callbacks[connectedMoveCallback] != nil:
				d.enqueueMidMove(element, d.reaction(element, connectedMoveCallback))
			default:
				d.enqueueMidMove(element, d.reaction(element, disconnectedCallback))
				d.enqueueMidMove(element, d.reaction(element, connectedCallback))
			}
		},
		Disconnected: func(element *dom.Node) {
			if d := definitionOf(element); d != nil {
				d.enqueueMidMove(element, d.reaction(element, disconnectedCallback))
			}
		},
		Adopted: func(element *dom.Node, from *dom.Document) {
			if r, scoped := element.Registry().Scoped.(*registry); scoped {
				r.serve(element.Doc)
			}
			if d := definitionOf(element); d != nil {
				watchCustomElements(element.Doc)
				d.enqueueMidMove(element, d.reaction(element, adoptedCallback, from.Root, element.Doc.Root))
			}
		},
		AttrChanged: func(change dom.AttrChange) {
			if d := definitionOf(change.Element); d != nil {
				d.enqueue(change.Element, d.attributeReaction(change))
			}
		},
	})
}

// definitionOf is the definition that constructed the element, or nil.
func definitionOf(element *dom.Node) *definition {
	if state := customStates.Get(element); state != nil {
		return state.definition
	}
	return nil
}

// reaction calls one of the class's callbacks; it is nil if the class lacks it.
func (d *definition) reaction(element *dom.Node, name string, args ...any) func() {
	callback := d.callbacks[name]
	if callback == nil {
		return nil
	}
	return func() { d.window.Realm().Apply(callback, element, args...) }
}

func (d *definition) attributeReaction(c dom.AttrChange) func() {
	if !slices.Contains(d.observedAttributes, c.LocalName()) {
		return nil
	}
	return d.reaction(c.Element, attributeChangedCallback,
		c.LocalName(), nullUnless(!c.Added, c.Old), nullUnless(!c.Removed, c.Value), nullIfEmpty(c.NS))
}

func (s *customState) add(reaction func()) {
	if reaction != nil {
		s.reactions = append(s.reactions, reaction)
	}
}

// enqueue runs a reaction, which may be nil, after the element's earlier ones and before script goes on.
func (d *definition) enqueue(element *dom.Node, reaction func()) {
	d.enqueueWith(d.window.Realm().Defer, element, reaction)
}

// enqueueMidMove is enqueue for a node that may be on its way to another place, when no script may run yet.
func (d *definition) enqueueMidMove(element *dom.Node, reaction func()) {
	if d.window.Realm().Deferring() {
		d.enqueue(element, reaction)
	} else {
		d.enqueueWith(d.window.Scope.Queue, element, reaction)
	}
}

func (d *definition) enqueueWith(schedule func(func()), element *dom.Node, reaction func()) {
	state := customStates.Ensure(element)
	state.add(reaction)
	if reaction != nil && !state.fromParser {
		schedule(func() { d.react(state) })
	}
}

// react runs an element's reactions.
func (d *definition) react(state *customState) {
	for len(state.reactions) > 0 {
		d.window.Realm().Turn(fifo.Shift(&state.reactions))
	}
}

// connected reacts at once for the parser, which has yet to give the element its children.
func (d *definition) connected(element *dom.Node) {
	d.enqueue(element, d.reaction(element, connectedCallback))
	if state := customStates.Ensure(element); state.fromParser {
		state.fromParser = false
		d.react(state)
	}
}

func (d *definition) formCallbacks(element *dom.Node) forms.Callbacks {
	return forms.Callbacks{
		Associated: func(form *dom.Node) { d.enqueueMidMove(element, d.reaction(element, formAssociatedCallback, form)) },
		Disabled:   func(disabled bool) { d.enqueueMidMove(element, d.reaction(element, formDisabledCallback, disabled)) },
		Reset:      func() { d.enqueueMidMove(element, d.reaction(element, formResetCallback)) },
	}
}
