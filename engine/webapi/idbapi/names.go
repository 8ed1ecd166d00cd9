package idbapi

import (
	"slices"
	"unicode/utf16"

	"github.com/hesod/hesod/engine/webapi/domapi"
)

// namesOf lists the names of stores or indexes, in the order of their code units.
func namesOf[T named](list []T) *domapi.StringList {
	var names []string
	for _, item := range list {
		names = append(names, item.name())
	}
	slices.SortFunc(names, func(a, b string) int { return slices.Compare(utf16.Encode([]rune(a)), utf16.Encode([]rune(b))) })
	return &domapi.StringList{Items: names}
}
