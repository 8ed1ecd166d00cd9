package pages

import (
	"maps"
	"reflect"
	"slices"
	"strings"
	"sync"

	"github.com/hesod/hesod/internal/fault"
	"github.com/hesod/hesod/internal/suggest"
	"github.com/hesod/hesod/internal/verb"
)

// resultKeys holds every key of any result, so that one `only` list can serve several verbs.
var resultKeys = sync.OnceValue(func() map[string]bool {
	keys := map[string]bool{}
	for _, v := range Verbs {
		for _, field := range verb.Fields(v.decoder.Result.Elem()) {
			keys[field.Name] = true
		}
	}
	return keys
})

// inOwnResult spares the usual call from describing every verb's result.
func inOwnResult(params Params, key string) bool {
	own := reflect.TypeOf(params).Elem()
	return slices.ContainsFunc(Verbs, func(v *Verb) bool {
		return v.decoder.Params == own && slices.ContainsFunc(verb.Fields(v.decoder.Result.Elem()), func(f verb.Field) bool { return f.Name == key })
	})
}

// Check refuses params that no page could make right.
func Check(params Params) error {
	for _, key := range params.Shared().Only {
		if !inOwnResult(params, key) && !resultKeys()[key] {
			question := suggest.Question(suggest.Closest(key, slices.Sorted(maps.Keys(resultKeys()))))
			return fault.Input(fault.InvalidArgument, "`only` names `%s`, which no result has%s", key, strings.TrimSuffix(". "+question, ". "))
		}
	}
	if checked, ok := params.(interface{ check() error }); ok {
		return checked.check()
	}
	return nil
}
