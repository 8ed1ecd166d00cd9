package idbapi

import (
	"slices"

	"github.com/hesod/hesod/engine/dom"
	"github.com/hesod/hesod/engine/host"
)

// draft is what a transaction has done that the host has not heard of.
type draft struct {
	// used has the tables as they were first read, since the group may forget its copies meanwhile.
	used    []usedTable
	dropped []*storeSchema
	changes []host.Change
	undo    []func()
}

type usedTable struct {
	*table
	store *storeSchema
}

// assign sets a variable, which gets its old value back if the transaction aborts.
func assign[T any](t *transaction, variable *T, value T) {
	old := *variable
	*variable, t.undo = value, append(t.undo, func() { *variable = old })
}

// create makes a store or an index exist.
func (t *transaction) create(p *part) {
	p.ID, p.deleted = catalogOf(t.window).newID(), true
	assign(t, &p.deleted, false)
}

func (t *transaction) table(s *storeSchema) *table {
	i := slices.IndexFunc(t.used, func(u usedTable) bool { return u.store == s })
	if i < 0 {
		i, t.used = len(t.used), append(t.used, usedTable{catalogOf(t.window).table(s), s})
	}
	return t.used[i].table
}

// replace puts one record in the place of another with the same key. Either may be nil.
func (t *transaction) replace(in *table, old, next *record) {
	in.replace(old, next)
	t.undo = append(t.undo, func() { in.replace(next, old) })
	assign(t, &in.Bytes, in.Bytes+next.size()-old.size())
	change, about := host.Change{Area: in.area}, old
	if next != nil {
		change.Value, about = new(next.stored()), next
	}
	change.Key = new(encode(about.primary.stored()))
	t.changes = append(t.changes, change)
}

func (t *transaction) clear(in *table) {
	assign(t, in, table{area: in.area, records: &sorted{}, indexes: map[int]*sorted{}, tally: tally{Generated: in.Generated}})
	t.changes = append(t.changes, host.Change{Area: in.area})
}

func (t *transaction) rollBack() {
	for _, undo := range slices.Backward(t.undo) {
		undo()
	}
}

func (t *transaction) save() error {
	if t.mode == readOnly {
		return nil
	}
	all, growth := catalogOf(t.window), 0
	for _, u := range t.used {
		growth += u.Bytes - read[tally](all, u.store.tallyItem()).Bytes
	}
	if growth > 0 && all.usage()+growth > quota {
		return dom.Throw("QuotaExceededError", "The origin's databases would exceed their quota.")
	}
	for _, change := range t.changes {
		all.host.Store(change)
	}
	for _, u := range t.used {
		all.set(u.store.tallyItem(), u.tally)
	}
	for _, s := range t.dropped {
		all.dropStore(s)
	}
	if s := t.connection.schema; t.mode == versionChange {
		s.ID = all.newID()
		all.set(schemaItem+s.Name, s)
	}
	return nil
}
