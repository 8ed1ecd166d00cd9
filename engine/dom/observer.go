package dom

import (
	"slices"

	"github.com/hesod/hesod/engine/wrapped"
	"github.com/hesod/hesod/internal/weaklist"
)

// Observer collects records of mutations, as a MutationObserver does.
type Observer struct {
	// Recorded is called after each record is queued. It must not run script.
	Recorded func()

	records    []*Record
	observed   weaklist.List[Node]
	transients []*Node
}

// ObserveOptions says which mutations are recorded.
type ObserveOptions struct {
	ChildList, Attributes, CharacterData, Subtree bool
	AttributeOldValue, CharacterDataOldValue      bool
	// AttributeFilter lists the only attributes of interest, unless it is nil.
	AttributeFilter []string
}

// RecordType is the kind of a mutation.
type RecordType string

// The kinds of mutation.
const (
	ChildListRecord     RecordType = "childList"
	AttributesRecord    RecordType = "attributes"
	CharacterDataRecord RecordType = "characterData"
)

// Record describes one mutation.
type Record struct {
	wrapped.Value
	Type               RecordType
	Target, Prev, Next *Node
	Added, Removed     []*Node
	// Attr names the attribute that changed.
	Attr Attr
	// Old is the value before, if HasOld says that there was one and it was asked for.
	Old    string
	HasOld bool
}

// registration is an observer's interest in one node. A transient one follows a
// subtree that was removed from source, until records are next delivered.
type registration struct {
	observer *Observer
	options  *ObserveOptions
	source   *Node
}

var registrations Slot[[]registration]

func (n *Node) registrations() []registration { return registrations.Value(n) }

// Observe starts to record target's mutations, or changes the options if it already does.
func (o *Observer) Observe(target *Node, options ObserveOptions) {
	target.Doc.recordMutations()
	for _, r := range target.registrations() {
		if r.observer == o && r.source == nil {
			*r.options = options
			o.unregister(o.transients, func(r registration) bool { return r.source == target })
			return
		}
	}
	*registrations.Ensure(target) = append(target.registrations(), registration{observer: o, options: &options})
	o.observed.Add(target)
}

func (o *Observer) unregister(nodes []*Node, match func(registration) bool) {
	for _, n := range nodes {
		*registrations.Ensure(n) = slices.DeleteFunc(n.registrations(), func(r registration) bool { return r.observer == o && match(r) })
	}
}

// Disconnect stops all recording and drops the records.
func (o *Observer) Disconnect() {
	o.unregister(slices.AppendSeq(o.transients, o.observed.All()), func(registration) bool { return true })
	o.records, o.observed, o.transients = nil, nil, nil
}

// TakeRecords empties the queue.
func (o *Observer) TakeRecords() []*Record {
	records := o.records
	o.records = nil
	return records
}

// Deliver is TakeRecords that also stops following removed subtrees.
func (o *Observer) Deliver() []*Record {
	o.unregister(o.transients, func(r registration) bool { return r.source != nil })
	o.transients = nil
	return o.TakeRecords()
}

func (d *Document) recordMutations() {
	if d.recording {
		return
	}
	d.recording = true
	d.Watch(&Watcher{
		ChildrenChanged: func(c ChildChange) {
			followRemoved(c.Parent, c.Removed)
			Record{Type: ChildListRecord, Target: c.Parent, Prev: c.Prev, Next: c.Next, Added: c.Added, Removed: c.Removed}.queue()
		},
		AttrChanged: func(c AttrChange) {
			Record{Type: AttributesRecord, Target: c.Element, Attr: c.Attr, Old: c.Old, HasOld: !c.Added}.queue()
		},
		DataChanged: func(n *Node, old string) {
			Record{Type: CharacterDataRecord, Target: n, Old: old, HasOld: true}.queue()
		},
		Adopted: func(n *Node, _ *Document) {
			if n.registrations() != nil {
				n.Doc.recordMutations()
			}
		},
	})
}

func followRemoved(parent *Node, removed []*Node) {
	for a := parent; a != nil && len(removed) > 0; a = a.Parent {
		for _, r := range a.registrations() {
			if !r.options.Subtree {
				continue
			}
			if r.source == nil {
				r.source = a
			}
			for _, n := range removed {
				if !slices.Contains(n.registrations(), r) {
					*registrations.Ensure(n) = append(n.registrations(), r)
					r.observer.transients = append(r.observer.transients, n)
				}
			}
			r.observer.Recorded()
		}
	}
}

// wants reports whether the options ask for a record, and for its old value.
func (o *ObserveOptions) wants(r *Record) (record, old bool) {
	switch r.Type {
	case AttributesRecord:
		listed := o.AttributeFilter == nil || r.Attr.NS == "" && slices.Contains(o.AttributeFilter, r.Attr.Name)
		return o.Attributes && listed, o.AttributeOldValue
	case CharacterDataRecord:
		return o.CharacterData, o.CharacterDataOldValue
	}
	return o.ChildList, false
}

// queue gives each interested observer its own copy of the record.
func (r Record) queue() {
	var told []*Observer
	for a := r.Target; a != nil; a = a.Parent {
		for _, registered := range a.registrations() {
			wanted, wantsOld := registered.options.wants(&r)
			if !wanted || a != r.Target && !registered.options.Subtree {
				continue
			}
			o := registered.observer
			if !slices.Contains(told, o) {
				own := r
				own.Added, own.Removed, own.HasOld = slices.Clone(r.Added), slices.Clone(r.Removed), false
				told, o.records = append(told, o), append(o.records, &own)
			}
			if wantsOld {
				o.records[len(o.records)-1].HasOld = r.HasOld
			}
		}
	}
	for _, o := range told {
		o.Recorded()
	}
}
