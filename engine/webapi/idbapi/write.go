package idbapi

import (
	"math"

	"github.com/dop251/goja"

	"github.com/hesod/hesod/engine/bind"
	"github.com/hesod/hesod/engine/dom"
	"github.com/hesod/hesod/engine/webapi/clone"
	"github.com/hesod/hesod/engine/webapi/webidl"
)

// write is a value on its way into a store.
type write struct {
	*store
	// key is nil if the generator is to give one.
	key       *key
	overwrite bool
	value     *clone.Value
	// copied is the value for key paths to look into, if there are any. Script never sees it.
	copied  goja.Value
	indexes []*indexSchema
}

// newWrite clones argument 0, whose getters must find the transaction inactive.
func (s *store) newWrite(c bind.Call, k *key, overwrite bool) *write {
	w := &write{store: s, key: k, overwrite: overwrite}
	func() {
		defer func() { s.transaction.active = true }()
		s.transaction.active = false
		w.value = clone.Serialize(c.Realm, c.Arg(0), nil)
	}()
	s.transaction.needActive(c)
	if w.indexes = s.Indexes; s.KeyPath != nil || len(w.indexes) > 0 {
		w.copied = w.value.Restore(c.Realm)
	}
	return w
}

func put(c bind.Call, s *store, overwrite bool) any {
	needPresent(c, s).needWritable(c)
	webidl.Need(c, s.KeyPath == nil || !c.Has(1), "DataError", "The object store uses in-line keys and the key parameter was provided.")
	webidl.Need(c, s.KeyPath != nil || s.AutoIncrement || c.Has(1), "DataError", "The object store has no key path or key generator, and no key was provided.")
	var k *key
	if c.Has(1) {
		k = keyArg(c, 1)
	}
	w := s.newWrite(c, k, overwrite)
	if s.KeyPath != nil {
		found := s.KeyPath.evaluate(c.Realm, w.copied)
		w.key = keyOf(c.Realm, found)
		webidl.Need(c, w.key != nil || found == nil && s.AutoIncrement && s.KeyPath.inject(c.Realm, w.copied, nil),
			"DataError", "Evaluating the object store's key path did not yield a valid key.")
	}
	return askOf(c, s, w.run)
}

// run changes nothing unless it succeeds.
func (w *write) run(r *bind.Realm) any {
	in := w.table()
	if w.key == nil {
		if in.Generated >= mostExact {
			return dom.Throw("ConstraintError", "The key generator has reached its maximum value.")
		}
		w.key = &key{number: in.Generated + 1}
		if w.KeyPath != nil {
			w.KeyPath.inject(r, w.copied, w.key)
			w.value = clone.Serialize(r, w.copied, nil)
		}
	}
	old := in.records.find(w.key)
	if old != nil && !w.overwrite {
		return dom.Throw("ConstraintError", "Key already exists in the object store.")
	}
	value, err := w.value.MarshalBinary()
	r.Check(err)
	next := &record{w.key, value, map[int][]*key{}}
	for _, index := range w.indexes {
		if err := index.add(r, in, next, w.copied); err != nil {
			return err
		}
	}
	w.transaction.replace(in, old, next)
	if w.AutoIncrement && w.key.kind == numberKey && w.key.number > in.Generated {
		assign(w.transaction, &in.Generated, math.Floor(min(w.key.number, mostExact)))
	}
	return w.key.value(r)
}
