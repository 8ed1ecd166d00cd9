package idbapi

import (
	"github.com/hesod/hesod/engine/bind"
	"github.com/hesod/hesod/engine/webapi/webidl"
	"github.com/hesod/hesod/engine/wrapped"
)

// store is an IDBObjectStore: an object store within one transaction.
type store struct {
	wrapped.Value
	*storeSchema
	transaction *transaction
	indexes     map[*indexSchema]*index
}

func (s *store) owner() *store    { return s }
func (s *store) isDeleted() bool  { return s.deleted }
func (s *store) table() *table    { return s.transaction.table(s.storeSchema) }
func (s *store) entries() *sorted { return s.table().records }

func init() {
	bind.DefineFor[*store](bind.Interface{Name: "IDBObjectStore", Members: func() []bind.Member {
		return append(sourceMembers(),
			bind.Accessor("name", func(_ bind.Call, s *store) any { return s.Name }, func(c bind.Call, s *store) {
				rename(c, s, &s.part, s.transaction.reach)
			}),
			bind.Getter("keyPath", func(c bind.Call, s *store) any { return s.KeyPath.shown(c, s) }),
			bind.Getter("indexNames", func(_ bind.Call, s *store) any { return namesOf(s.Indexes) }),
			bind.Getter("transaction", func(_ bind.Call, s *store) any { return s.transaction }),
			bind.Getter("autoIncrement", func(_ bind.Call, s *store) any { return s.AutoIncrement }),
			bind.Method("put", 1, func(c bind.Call, s *store) any { return put(c, s, true) }),
			bind.Method("add", 1, func(c bind.Call, s *store) any { return put(c, s, false) }),
			bind.Method("delete", 1, func(c bind.Call, s *store) any {
				needPresent(c, s).needWritable(c)
				return askOf(c, s, s.deleter(rangeArg(c)))
			}),
			bind.Method("clear", 0, func(c bind.Call, s *store) any {
				needPresent(c, s).needWritable(c)
				return askOf(c, s, func(*bind.Realm) any {
					s.transaction.clear(s.table())
					return nil
				})
			}),
			bind.Method("index", 1, func(c bind.Call, s *store) any {
				name := c.String(0)
				webidl.Need(c, !needPresent(c, s).finished, "InvalidStateError", "The transaction has finished.")
				return s.index(s.needIndex(c, name))
			}),
			bind.Method("createIndex", 2, createIndex),
			bind.Void("deleteIndex", 1, deleteIndex),
		)
	}})
}

func (s *store) deleter(within *keyRange) func(*bind.Realm) any {
	return func(*bind.Realm) any {
		for e := range s.entries().walk(within, forward) {
			s.transaction.replace(s.table(), e.record, nil)
		}
		return nil
	}
}
