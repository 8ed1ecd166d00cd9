package idbapi

import (
	"encoding/json"

	"github.com/hesod/hesod/engine/host"
)

// table is the records of one object store.
type table struct {
	area    string
	records *sorted
	// indexes has those that have been used, by id.
	indexes map[int]*sorted
	tally
}

// tally is what the catalog keeps of a store's contents.
type tally struct {
	// Generated is the greatest number that the key generator has given or seen.
	Generated float64
	Bytes     int
}

func loadTable(h host.Host, area string) *table {
	t := &table{area: area, records: &sorted{}, indexes: map[int]*sorted{}}
	for _, item := range h.Storage(area) {
		var primary any
		var stored storedRecord
		if json.Unmarshal([]byte(item.Key), &primary) != nil || json.Unmarshal([]byte(item.Value), &stored) != nil {
			continue
		}
		rec := &record{loadKey(primary), stored.Value, map[int][]*key{}}
		for id, keys := range stored.Indexed {
			rec.indexed[id] = loadKey(keys).items
		}
		t.replace(t.records.find(rec.primary), rec)
	}
	return t
}

func (t *table) index(id int) *sorted {
	if t.indexes[id] == nil {
		t.indexes[id] = &sorted{}
		for e := range t.records.walk(&keyRange{}, forward) {
			for _, k := range e.indexed[id] {
				t.indexes[id].insert(entry{k, e.record})
			}
		}
	}
	return t.indexes[id]
}

// replace puts one record in the place of another. Either may be nil.
func (t *table) replace(old, next *record) {
	t.list(old, (*sorted).remove)
	t.list(next, (*sorted).insert)
}

func (t *table) list(rec *record, change func(*sorted, entry)) {
	if rec == nil {
		return
	}
	change(t.records, entry{rec.primary, rec})
	for id, index := range t.indexes {
		for _, k := range rec.indexed[id] {
			change(index, entry{k, rec})
		}
	}
}
