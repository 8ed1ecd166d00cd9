package idbapi

import (
	"encoding/json"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/hesod/hesod/engine/host"
	"github.com/hesod/hesod/engine/window"
)

// quota bounds the keys and values of an origin's databases, in bytes.
const quota = 128 << 20

// The keys of a catalog's items. A name or an id follows the first two.
const (
	schemaItem = "database "
	tallyItem  = "store "
	lastIDItem = "last id"
)

// catalog is a copy of the area that describes an origin's databases, with the tables that have been read.
type catalog struct {
	host   host.Host
	area   string
	items  map[string]string
	tables map[int]*table
}

// catalogArea follows localStorage, so that whoever shares the one shares the other.
func catalogArea(w *window.Window) string { return w.LocalStorage().Name() + " indexeddb" }

func catalogOf(w *window.Window) *catalog {
	catalogs, area := window.Cached[map[string]*catalog](w.Group), catalogArea(w)
	if *catalogs == nil {
		*catalogs = map[string]*catalog{}
	}
	if (*catalogs)[area] == nil {
		c := &catalog{w.Group.Host, area, map[string]string{}, map[int]*table{}}
		for _, item := range c.host.Storage(area) {
			c.items[item.Key] = item.Value
		}
		(*catalogs)[area] = c
	}
	return (*catalogs)[area]
}

// read gives the zero T for an item that is missing.
func read[T any](c *catalog, item string) T {
	var value, zero T
	if json.Unmarshal([]byte(c.items[item]), &value) != nil {
		return zero
	}
	return value
}

func (c *catalog) set(item string, value any) {
	if text := encode(value); text != c.items[item] {
		c.items[item] = text
		c.host.Store(host.Change{Area: c.area, Key: &item, Value: &text})
	}
}

func (c *catalog) remove(item string) {
	if _, found := c.items[item]; found {
		delete(c.items, item)
		c.host.Store(host.Change{Area: c.area, Key: &item})
	}
}

func (c *catalog) newID() int {
	id := read[int](c, lastIDItem) + 1
	c.set(lastIDItem, id)
	return id
}

// schema gives a copy, whose version is 0 if there is no such database.
func (c *catalog) schema(name string) *schema {
	s := read[schema](c, schemaItem+name)
	s.Name = name
	return &s
}

// named lists what follows a prefix in the keys of the items, in order.
func (c *catalog) named(prefix string) (names []string) {
	for _, item := range slices.Sorted(maps.Keys(c.items)) {
		if name, found := strings.CutPrefix(item, prefix); found {
			names = append(names, name)
		}
	}
	return names
}

func (c *catalog) usage() (bytes int) {
	for _, id := range c.named(tallyItem) {
		bytes += read[tally](c, tallyItem+id).Bytes
	}
	return bytes
}

func (s *storeSchema) tallyItem() string { return tallyItem + strconv.Itoa(s.ID) }

func (c *catalog) areaOf(s *storeSchema) string { return c.area + " " + strconv.Itoa(s.ID) }

func (c *catalog) table(s *storeSchema) *table {
	if c.tables[s.ID] == nil {
		c.tables[s.ID] = loadTable(c.host, c.areaOf(s))
		c.tables[s.ID].tally = read[tally](c, s.tallyItem())
	}
	return c.tables[s.ID]
}

func (c *catalog) dropStore(s *storeSchema) {
	delete(c.tables, s.ID)
	c.remove(s.tallyItem())
	c.host.Store(host.Change{Area: c.areaOf(s)})
}
