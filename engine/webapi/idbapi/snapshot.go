package idbapi

import (
	"github.com/dop251/goja"

	"github.com/hesod/hesod/engine/bind"
	"github.com/hesod/hesod/engine/wrapped"
)

// snapshot is an entry as script sees it: an IDBRecord, or where a cursor is.
type snapshot struct {
	wrapped.Value
	key, primaryKey, value goja.Value
}

func init() {
	bind.DefineFor[*snapshot](bind.Interface{Name: "IDBRecord", Members: func() []bind.Member {
		return []bind.Member{
			bind.Getter("key", func(_ bind.Call, s *snapshot) any { return s.key }),
			bind.Getter("primaryKey", func(_ bind.Call, s *snapshot) any { return s.primaryKey }),
			bind.Getter("value", func(_ bind.Call, s *snapshot) any { return s.value }),
		}
	}})
}

func snapshotOf(r *bind.Realm, e entry, withValue bool) *snapshot {
	s := &snapshot{key: e.key.value(r), primaryKey: goja.Undefined(), value: goja.Undefined()}
	if e.record != nil {
		s.primaryKey = e.primary.value(r)
		if withValue {
			s.value = e.restore(r)
		}
	}
	return s
}

func readRecord(r *bind.Realm, e entry) goja.Value { return r.Wrap(snapshotOf(r, e, true)) }
