package bind

import "github.com/dop251/goja"

// ArrayLike lets an interface with indexed properties and a length be iterated.
func ArrayLike() Member { return Data("values", arrayMethod("values")).Under(goja.SymIterator) }

// ListIterable is the members of an iterable<V>, for an interface with indexed properties and a length.
func ListIterable() []Member {
	members := []Member{ArrayLike()}
	for _, name := range []string{"entries", "keys", "values", "forEach"} {
		members = append(members, Data(name, arrayMethod(name)))
	}
	return members
}

func arrayMethod(name string) func(*Realm) any {
	return func(r *Realm) any { return r.VM.NewArray().Get(name) }
}

// PairIterable is the members of an iterable<K, V>; pair reports false past the end.
func PairIterable[T any](pair func(self T, index int) (key, value any, ok bool)) []Member {
	iterate := func(name string, pick func(key, value any) any) Member {
		return Method(name, 0, func(c Call, self T) any {
			return c.Iterator(func(index int) (any, bool) {
				key, value, ok := pair(self, index)
				return pick(key, value), ok
			})
		})
	}
	entries := iterate("entries", func(key, value any) any { return []any{key, value} })
	return []Member{
		entries,
		entries.Under(goja.SymIterator),
		iterate("keys", func(key, _ any) any { return key }),
		iterate("values", func(_, value any) any { return value }),
		Void("forEach", 1, func(c Call, self T) {
			callback, this := c.Callback(0), c.Arg(1)
			for index := 0; ; index++ {
				key, value, ok := pair(self, index)
				if !ok {
					return
				}
				c.Apply(callback, this, value, key, c.This)
			}
		}),
	}
}

// Iterator makes an iterator over what item gives for 0, 1, 2 and so on, until it reports false.
func (r *Realm) Iterator(item func(index int) (any, bool)) *goja.Object {
	index := 0
	iterator := r.Object(Static("next", 0, func(Call) any {
		value, ok := item(index)
		if !ok {
			return Dict{"value", goja.Undefined(), "done", true}
		}
		index++
		return Dict{"value", value, "done", false}
	}))
	r.Check(iterator.SetPrototype(r.Kept(nil, "%IteratorPrototype%", func() any {
		array := r.VM.NewArray()
		return r.Apply(array.GetSymbol(goja.SymIterator), array).(*goja.Object).Prototype().Prototype()
	}).(*goja.Object)))
	return iterator
}
