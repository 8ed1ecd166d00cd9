package idbapi

import (
	"slices"

	"github.com/hesod/hesod/engine/webapi/domapi"
	"github.com/hesod/hesod/engine/webapi/webidl"
)

type schema struct {
	// ID is new at each upgrade.
	ID      int
	Name    string
	Version int64
	Stores  []*storeSchema
}

// part is what stores and indexes have in common. Its id is never used again in the origin.
type part struct {
	ID      int
	Name    string
	KeyPath *keyPath `json:",omitempty"`
	deleted bool
}

func (p *part) name() string { return p.Name }

type storeSchema struct {
	part
	AutoIncrement bool `json:",omitempty"`
	// Indexes is replaced and never changed, so a request keeps those that there were when it was made.
	Indexes []*indexSchema `json:",omitempty"`
}

type indexSchema struct {
	part
	Unique, MultiEntry bool
}

type named interface{ name() string }

// byName gives the zero T if there is none.
func byName[T named](list []T, name string) (found T) {
	if i := slices.IndexFunc(list, func(item T) bool { return item.name() == name }); i >= 0 {
		return list[i]
	}
	return found
}

// namesOf lists the names of stores or indexes, in the order of their code units.
func namesOf[T named](list []T) *domapi.StringList {
	var names []string
	for _, item := range list {
		names = append(names, item.name())
	}
	slices.SortFunc(names, webidl.CompareUnits)
	return &domapi.StringList{Items: names}
}
