package idbapi

import (
	"github.com/hesod/hesod/engine/bind"
	"github.com/hesod/hesod/engine/webapi/webidl"
	"github.com/hesod/hesod/engine/wrapped"
)

// keyRange is an IDBKeyRange. The zero one has every key.
type keyRange struct {
	wrapped.Value
	lower, upper         *key
	lowerOpen, upperOpen bool
}

func only(k *key) *keyRange { return &keyRange{lower: k, upper: k} }

func init() {
	bind.DefineFor[*keyRange](bind.Interface{Name: "IDBKeyRange", Members: func() []bind.Member {
		return []bind.Member{
			bind.Getter("lower", func(c bind.Call, r *keyRange) any { return r.lower.value(c.Realm) }),
			bind.Getter("upper", func(c bind.Call, r *keyRange) any { return r.upper.value(c.Realm) }),
			bind.Getter("lowerOpen", func(_ bind.Call, r *keyRange) any { return r.lowerOpen }),
			bind.Getter("upperOpen", func(_ bind.Call, r *keyRange) any { return r.upperOpen }),
			bind.Method("includes", 1, func(c bind.Call, r *keyRange) any {
				k := keyArg(c, 0)
				return !r.startsAfter(k) && !r.endsBefore(k)
			}),
		}
	}, Statics: func() []bind.Member {
		return []bind.Member{
			bind.Static("only", 1, func(c bind.Call) any { return only(keyArg(c, 0)) }),
			bind.Static("lowerBound", 1, func(c bind.Call) any {
				return &keyRange{lower: keyArg(c, 0), lowerOpen: c.Bool(1), upperOpen: true}
			}),
			bind.Static("upperBound", 1, func(c bind.Call) any {
				return &keyRange{upper: keyArg(c, 0), lowerOpen: true, upperOpen: c.Bool(1)}
			}),
			bind.Static("bound", 2, func(c bind.Call) any {
				r := &keyRange{lower: keyArg(c, 0), upper: keyArg(c, 1), lowerOpen: c.Bool(2), upperOpen: c.Bool(3)}
				webidl.Need(c, !r.startsAfter(r.upper) && !r.endsBefore(r.lower), "DataError", "The range has no keys.")
				return r
			}),
		}
	}})
}

func (r *keyRange) startsAfter(k *key) bool {
	return r.lower != nil && exceeds(r.lower.compare(k), r.lowerOpen)
}

func (r *keyRange) endsBefore(k *key) bool {
	return r.upper != nil && exceeds(k.compare(r.upper), r.upperOpen)
}

func exceeds(order int, orEqual bool) bool { return order > 0 || order == 0 && orEqual }

// rangeArg reads argument 0, which is a range or a key.
func rangeArg(c bind.Call) *keyRange {
	if r, ok := bind.Unwrap[*keyRange](c.Realm, c.Arg(0)); ok {
		return r
	}
	return only(keyArg(c, 0))
}

// optionalRangeArg is rangeArg, with every key for undefined and null.
func optionalRangeArg(c bind.Call) *keyRange {
	if bind.IsNullish(c.Arg(0)) {
		return &keyRange{}
	}
	return rangeArg(c)
}
