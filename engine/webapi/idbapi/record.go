package idbapi

import (
	"encoding/json"

	"github.com/dop251/goja"

	"github.com/hesod/hesod/engine/bind"
	"github.com/hesod/hesod/engine/dom"
	"github.com/hesod/hesod/engine/webapi/clone"
	"github.com/hesod/hesod/internal/rawjson"
)

// record never changes.
type record struct {
	primary *key
	// value is a stored [clone.Value].
	value json.RawMessage
	// indexed has the record's keys in each index, by the index's id.
	indexed map[int][]*key
}

// storedRecord is the value of a record's item in its area. The item's key is the record's.
type storedRecord struct {
	Value   json.RawMessage `json:"value"`
	Indexed map[int]any     `json:"indexed,omitempty"`
}

func (rec *record) restore(r *bind.Realm) goja.Value {
	value, err := clone.Decode(rec.value)
	if err != nil {
		r.Check(dom.Throw("NotReadableError", "The stored value is damaged."))
	}
	return value.Restore(r)
}

func (rec *record) stored() string {
	stored := storedRecord{rec.value, map[int]any{}}
	for id, keys := range rec.indexed {
		stored.Indexed[id] = storedKeys(keys)
	}
	return encode(stored)
}

func (rec *record) size() int {
	if rec == nil {
		return 0
	}
	return len(rec.value) + len(encode(rec.primary.stored()))
}

func encode(v any) string {
	text, _ := rawjson.Marshal(v) // all that is stored has a JSON form
	return string(text)
}
