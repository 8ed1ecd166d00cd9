package builtin

import (
	"slices"

	"github.com/dop251/goja"
	"github.com/dop251/goja/unistring"

	"github.com/hesod/hesod/engine/js/native"
)

// longestChain bounds the search for properties that hide an inherited one.
const longestChain = 16

// keyCursor is a for-in loop in progress.
type keyCursor struct {
	goja.Value // lets a variable hold this
	keys       []tableKey
	listing    *goja.Object // a generator that stands in for keys, where goja must do the work
}

type tableKey struct {
	table map[unistring.String]goja.Value
	name  unistring.String
}

var listingProgram = native.Program(`() => function* (object) { for (const key in object) yield key }`)

// startKeys makes the function that starts a loop over any value.
func (b *Builtins) startKeys() goja.Value {
	lister := keyLister{b.vm.NewObject().Prototype(), direct(b.objectKeys)}
	var listing method
	return native.Function(b.vm, "", 1, func(call goja.FunctionCall) goja.Value {
		cursor := &keyCursor{Value: goja.Null()}
		if source := call.Argument(0); goja.IsUndefined(source) || goja.IsNull(source) {
			return cursor
		} else if object, ok := source.(*goja.Object); ok && lister.list(object, cursor) {
			return cursor
		}
		if listing == nil {
			listing = direct(b.load(listingProgram))
		}
		cursor.listing = listing(call).(*goja.Object)
		return cursor
	})
}

// nextKey gives a cursor's next key, or undefined.
func (b *Builtins) nextKey(call goja.FunctionCall) goja.Value {
	cursor, ok := call.Argument(0).(*keyCursor)
	if !ok {
		return goja.Undefined()
	}
	if cursor.listing != nil {
		return direct(cursor.listing.Get("next"))(goja.FunctionCall{This: cursor.listing}).(*goja.Object).Get("value")
	}
	for len(cursor.keys) > 0 {
		key := cursor.keys[0]
		cursor.keys = cursor.keys[1:]
		if key.table[key.name] != nil { // the loop may have deleted it
			return b.keyValue(key.name)
		}
	}
	return goja.Undefined()
}

func (b *Builtins) keyValue(name unistring.String) goja.Value {
	if units := name.AsUtf16(); units != nil {
		return goja.StringFromUTF16(units[1:])
	}
	return b.vm.ToValue(string(name))
}

type keyLister struct {
	root       *goja.Object // Object.prototype
	objectKeys method
}

// list gives the cursor its keys if the object and its prototypes are ordinary, and Object.prototype adds none.
func (l keyLister) list(object *goja.Object, cursor *keyCursor) bool {
	chain := make([]native.Table, 0, longestChain)
	for object != nil && object != l.root {
		table, ordinary := native.TableOf(object)
		if !ordinary || len(chain) == longestChain {
			return false
		}
		if slices.ContainsFunc(table.Names, startsWithDigit) {
			l.objectKeys(goja.FunctionCall{Arguments: []goja.Value{object}}) // puts the names in order
			table, _ = native.TableOf(object)
		}
		if len(chain) == 0 {
			cursor.keys = make([]tableKey, 0, len(table.Names))
		}
		for _, name := range table.Names {
			hides := func(heir native.Table) bool { return heir.Values[name] != nil }
			if native.Enumerable(table.Values[name]) && !slices.ContainsFunc(chain, hides) {
				cursor.keys = append(cursor.keys, tableKey{table.Values, name})
			}
		}
		chain, object = append(chain, table), object.Prototype()
	}
	return object == nil || !native.HasEnumerable(object)
}

func startsWithDigit(name unistring.String) bool {
	return name != "" && '0' <= name[0] && name[0] <= '9'
}
