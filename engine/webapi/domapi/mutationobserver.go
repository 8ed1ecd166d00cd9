package domapi

import (
	"github.com/dop251/goja"

	"github.com/hesod/hesod/engine/bind"
	"github.com/hesod/hesod/engine/dom"
	"github.com/hesod/hesod/engine/webapi/webidl"
	"github.com/hesod/hesod/engine/window"
	"github.com/hesod/hesod/engine/wrapped"
)

type mutationObserver struct {
	wrapped.Value
	dom.Observer
	callback goja.Value
	// rank is the order of creation, which is the order of delivery.
	rank    int
	pending bool
}

func init() {
	bind.DefineFor[*mutationObserver](bind.Interface{Name: "MutationObserver", Construct: newMutationObserver, Members: func() []bind.Member {
		return []bind.Member{
			bind.Void("observe", 1, func(c bind.Call, o *mutationObserver) { o.Observe(nodeArg(c, 0), observeOptions(c)) }),
			bind.Void("disconnect", 0, func(_ bind.Call, o *mutationObserver) { o.Disconnect() }),
			bind.Method("takeRecords", 0, func(_ bind.Call, o *mutationObserver) any { return o.TakeRecords() }),
		}
	}})
	bind.DefineFor[*dom.Record](bind.Interface{Name: "MutationRecord", Members: mutationRecordMembers})
}

func newMutationObserver(c bind.Call) any {
	n := notifierOf(window.Of(c))
	n.observersMade++
	o := &mutationObserver{callback: c.Callback(0), rank: n.observersMade}
	o.Recorded = func() {
		if !o.pending {
			o.pending, n.observers = true, append(n.observers, o)
		}
		n.schedule()
	}
	return o
}

func observeOptions(c bind.Call) dom.ObserveOptions {
	var options dom.ObserveOptions
	// A kind of mutation that is not mentioned is observed if one of its details is.
	kind := func(name, oldValueName string, detailed bool) (observed, oldValue bool) {
		old, given := c.Option(1, oldValueName), c.Option(1, name)
		oldValue = old != nil && old.ToBoolean()
		if given == nil {
			return detailed || old != nil, oldValue
		}
		if !given.ToBoolean() && (detailed || oldValue) {
			c.Check(bind.TypeError("The options give details of '" + name + "' but turn it off."))
		}
		return given.ToBoolean(), oldValue
	}
	if filter := c.Option(1, "attributeFilter"); filter != nil {
		options.AttributeFilter = stringSequence(c, filter)
	}
	options.Attributes, options.AttributeOldValue = kind("attributes", "attributeOldValue", options.AttributeFilter != nil)
	options.CharacterData, options.CharacterDataOldValue = kind("characterData", "characterDataOldValue", false)
	options.ChildList, options.Subtree = c.Flag(1, "childList"), c.Flag(1, "subtree")
	if !options.ChildList && !options.Attributes && !options.CharacterData {
		c.Check(bind.TypeError("The options object must set at least one of 'attributes', 'characterData', or 'childList' to true."))
	}
	return options
}

func mutationRecordMembers() []bind.Member {
	nodes := func(name string, of func(*dom.Record) []*dom.Node) bind.Member {
		return webidl.Same(name, func(_ bind.Call, r *dom.Record) any { return StaticNodeList(of(r)) })
	}
	return []bind.Member{
		getter("type", func(r *dom.Record) string { return string(r.Type) }),
		getter("target", func(r *dom.Record) *dom.Node { return r.Target }),
		nodes("addedNodes", func(r *dom.Record) []*dom.Node { return r.Added }),
		nodes("removedNodes", func(r *dom.Record) []*dom.Node { return r.Removed }),
		getter("previousSibling", func(r *dom.Record) *dom.Node { return r.Prev }),
		getter("nextSibling", func(r *dom.Record) *dom.Node { return r.Next }),
		getter("attributeName", func(r *dom.Record) any { return nullIfEmpty(r.Attr.LocalName()) }),
		getter("attributeNamespace", func(r *dom.Record) any { return nullIfEmpty(r.Attr.NS) }),
		getter("oldValue", func(r *dom.Record) any { return nullUnless(r.HasOld, r.Old) }),
	}
}

func nullUnless(present bool, value string) any {
	if !present {
		return nil
	}
	return value
}
