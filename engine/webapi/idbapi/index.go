package idbapi

import (
	"maps"
	"slices"

	"github.com/dop251/goja"

	"github.com/hesod/hesod/engine/bind"
	"github.com/hesod/hesod/engine/dom"
	"github.com/hesod/hesod/engine/webapi/webidl"
	"github.com/hesod/hesod/engine/wrapped"
)

// index is an IDBIndex: an index within one transaction.
type index struct {
	wrapped.Value
	*indexSchema
	store *store
}

func (i *index) owner() *store    { return i.store }
func (i *index) isDeleted() bool  { return i.deleted || i.store.deleted }
func (i *index) entries() *sorted { return i.store.table().index(i.ID) }

func init() {
	bind.DefineFor[*index](bind.Interface{Name: "IDBIndex", Members: func() []bind.Member {
		return append(sourceMembers(),
			bind.Accessor("name", func(_ bind.Call, i *index) any { return i.Name }, func(c bind.Call, i *index) {
				rename(c, i, &i.part, func() []*indexSchema { return i.store.Indexes })
			}),
			bind.Getter("objectStore", func(_ bind.Call, i *index) any { return i.store }),
			bind.Getter("keyPath", func(c bind.Call, i *index) any { return i.KeyPath.shown(c, i) }),
			bind.Getter("multiEntry", func(_ bind.Call, i *index) any { return i.MultiEntry }),
			bind.Getter("unique", func(_ bind.Call, i *index) any { return i.Unique }),
		)
	}})
}

func (s *store) index(schema *indexSchema) *index {
	if s.indexes[schema] == nil {
		s.indexes[schema] = &index{indexSchema: schema, store: s}
	}
	return s.indexes[schema]
}

func (s *store) needIndex(c bind.Call, name string) *indexSchema {
	found := byName(s.Indexes, name)
	webidl.Need(c, found != nil, "NotFoundError", "The specified index was not found.")
	return found
}

func (s *store) needUpgrade(c bind.Call) *transaction {
	webidl.Need(c, s.transaction.mode == versionChange, "InvalidStateError", notUpgrading)
	return needReadable(c, s)
}

// add gives a record that is not in the table yet its keys in this index.
func (s *indexSchema) add(r *bind.Realm, in *table, rec *record, value goja.Value) error {
	for _, k := range s.keysOf(r, value) {
		if s.Unique {
			if other := in.index(s.ID).find(k); other != nil && other.primary.compare(rec.primary) != 0 {
				return dom.Throw("ConstraintError", "Unable to add key to index '%s': at least one key does not satisfy the uniqueness requirements.", s.Name)
			}
		}
		rec.indexed[s.ID] = append(rec.indexed[s.ID], k)
	}
	return nil
}

func createIndex(c bind.Call, s *store) any {
	schema := &indexSchema{part: part{Name: c.String(0), KeyPath: keyPathOf(c.Realm, c.Arg(1))}}
	webidl.NeedDictionary(c, 2)
	schema.MultiEntry, schema.Unique = c.Flag(2, "multiEntry"), c.Flag(2, "unique")
	t := s.needUpgrade(c)
	webidl.Need(c, byName(s.Indexes, schema.Name) == nil, "ConstraintError", nameTaken)
	schema.KeyPath.mustBeValid(c)
	webidl.Need(c, !schema.MultiEntry || !schema.KeyPath.IsList, "InvalidAccessError", "The keyPath argument was an array and the multiEntry option is true.")
	t.create(&schema.part)
	assign(t, &s.Indexes, append(slices.Clip(s.Indexes), schema))
	s.reindex(schema, func(r *bind.Realm, rec *record) error { return schema.add(r, s.table(), rec, rec.restore(r)) })
	return s.index(schema)
}

func deleteIndex(c bind.Call, s *store) {
	name, t := c.String(0), s.needUpgrade(c)
	schema := s.needIndex(c, name)
	assign(t, &schema.deleted, true)
	assign(t, &s.Indexes, without(s.Indexes, schema))
	s.reindex(schema, func(_ *bind.Realm, rec *record) error {
		delete(rec.indexed, schema.ID)
		return nil
	})
}

// reindex has edit change each record's keys in one index, after the requests that have been made.
func (s *store) reindex(schema *indexSchema, edit func(*bind.Realm, *record) error) {
	s.transaction.queue = append(s.transaction.queue, operation{run: func(r *bind.Realm) any {
		for e := range s.entries().walk(&keyRange{}, forward) {
			next := &record{e.primary, e.value, maps.Clone(e.indexed)}
			if err := edit(r, next); err != nil {
				return err
			}
			if len(next.indexed[schema.ID]) != len(e.indexed[schema.ID]) {
				s.transaction.replace(s.table(), e.record, next)
			}
		}
		return nil
	}})
}
