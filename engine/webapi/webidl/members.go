package webidl

import (
	"slices"
	"strings"

	"github.com/hesod/hesod/engine/bind"
)

// Same is an attribute whose value is built at the first read, and is the same object from then on.
func Same[T any](name string, build func(bind.Call, T) any) bind.Member {
	var key any = name // converted once, and not at each read
	return bind.Getter(name, func(c bind.Call, self T) any {
		return c.Kept(self, key, func() any { return build(c, self) })
	})
}

// Fixed makes attributes that never change, from names and values in turn.
func Fixed(pairs ...any) (members []bind.Member) {
	for pair := range slices.Chunk(pairs, 2) {
		members = append(members, bind.Getter(pair[0].(string), func(bind.Call, any) any { return pair[1] }))
	}
	return members
}

// WithoutEffect makes operations that have nothing to do where nothing is drawn. Their names have spaces between.
func WithoutEffect(names string) (members []bind.Member) {
	for name := range strings.FieldsSeq(names) {
		members = append(members, bind.Void(name, 0, func(bind.Call, any) {}))
	}
	return members
}

// Constants makes constants that count up from first. Each is the prefix and one of the names, which have spaces between.
func Constants(first int, prefix, names string) (members []bind.Member) {
	for i, name := range strings.Fields(names) {
		members = append(members, bind.Constant(prefix+name, first+i))
	}
	return members
}
