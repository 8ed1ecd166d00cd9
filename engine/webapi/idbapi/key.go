package idbapi

import (
	"cmp"
	"math"
	"reflect"
	"slices"
	"strconv"

	"github.com/dop251/goja"

	"github.com/hesod/hesod/engine/bind"
	"github.com/hesod/hesod/engine/webapi/buffers"
	"github.com/hesod/hesod/engine/webapi/clone"
	"github.com/hesod/hesod/engine/webapi/webidl"
)

// deepestKey is Chromium's bound on arrays within arrays.
const deepestKey = 2000

// keyKind is in the order that keys sort in.
type keyKind uint8

const (
	numberKey keyKind = iota
	dateKey
	stringKey
	binaryKey
	arrayKey
)

// key never changes. A nil one stands for none.
type key struct {
	kind   keyKind
	number float64
	// units is a string's code units, or a binary key's bytes.
	units []uint16
	items []*key
}

func (k *key) compare(other *key) int {
	if order := cmp.Or(cmp.Compare(k.kind, other.kind), cmp.Compare(k.number, other.number), slices.Compare(k.units, other.units)); order != 0 {
		return order
	}
	return slices.CompareFunc(k.items, other.items, (*key).compare)
}

// keyOf gives nil for a value that is not a valid key. It is within these arrays.
func keyOf(r *bind.Realm, v goja.Value, within ...*goja.Object) (k *key) {
	switch v := v.(type) {
	case goja.String:
		return &key{kind: stringKey, units: webidl.CodeUnits(v)}
	case *goja.Object:
		if home, original := r.Original(v); home != r {
			r.Visit(home, func() { k = keyOf(home, original, within...) })
			return k
		}
		if v.ClassName() == "Date" {
			return numericKey(dateKey, clone.TimeOf(v))
		}
		if isArray(v) {
			return arrayKeyOf(r, v, within)
		}
		if data, ok := buffers.Bytes(r, v); ok && !buffers.IsDetached(v) {
			return &key{kind: binaryKey, units: resized[uint16](data)}
		}
	}
	if v != nil && goja.IsNumber(v) {
		return numericKey(numberKey, v.ToFloat())
	}
	return nil
}

func isArray(v goja.Value) bool {
	object, ok := v.(*goja.Object)
	return ok && object.ClassName() == "Array" && object.ExportType() != reflect.TypeFor[goja.Proxy]()
}

func resized[To, From byte | uint16](from []From) []To {
	to := make([]To, len(from))
	for i, unit := range from {
		to[i] = To(unit)
	}
	return to
}

func numericKey(kind keyKind, number float64) *key {
	if math.IsNaN(number) {
		return nil
	}
	return &key{kind: kind, number: number}
}

func arrayKeyOf(r *bind.Realm, array *goja.Object, within []*goja.Object) *key {
	if len(within) >= deepestKey || slices.Contains(within, array) {
		return nil
	}
	k := &key{kind: arrayKey}
	within = append(within, array)
	for i := range array.Get("length").ToInteger() {
		item := keyOf(r, own(r, array, strconv.FormatInt(i, 10)), within...)
		if item == nil {
			return nil
		}
		k.items = append(k.items, item)
	}
	return k
}

// own is an object's own property, or nil.
func own(r *bind.Realm, object *goja.Object, name string) goja.Value {
	if !r.HasOwn(object, name) {
		return nil
	}
	return object.Get(name)
}

func keyArg(c bind.Call, i int) *key {
	k := keyOf(c.Realm, c.Arg(i))
	webidl.Need(c, k != nil, "DataError", "The parameter is not a valid key.")
	return k
}

// value makes the key anew for script; none is undefined.
func (k *key) value(r *bind.Realm) goja.Value {
	if k == nil {
		return goja.Undefined()
	}
	switch k.kind {
	case numberKey:
		return r.Value(k.number)
	case dateKey:
		return clone.NewDate(r, k.number)
	case stringKey:
		return goja.StringFromUTF16(k.units)
	case binaryKey:
		return r.Value(resized[byte](k.units))
	}
	items := make([]goja.Value, len(k.items))
	for i, item := range k.items {
		items[i] = item.value(r)
	}
	return r.Value(items)
}

// stored is the key as a value for JSON, in which its strings stay readable. Equal keys give the same.
func (k *key) stored() any {
	switch k.kind {
	case numberKey:
		if math.IsInf(k.number, 0) {
			return map[string]bool{"infinity": k.number > 0}
		}
		return cmp.Or(k.number, 0) // without the sign of -0
	case dateKey:
		return map[string]float64{"date": k.number}
	case stringKey:
		return clone.StoreString(k.units)
	case binaryKey:
		return map[string]any{"binary": clone.StoreString(k.units)}
	}
	return storedKeys(k.items)
}

func storedKeys(keys []*key) []any {
	stored := make([]any, len(keys))
	for i, k := range keys {
		stored[i] = k.stored()
	}
	return stored
}

// loadKey is the reverse of stored.
func loadKey(stored any) *key {
	switch stored := stored.(type) {
	case float64:
		return &key{number: stored}
	case []any:
		k := &key{kind: arrayKey}
		for _, item := range stored {
			k.items = append(k.items, loadKey(item))
		}
		return k
	case map[string]any:
		if time, ok := stored["date"].(float64); ok {
			return &key{kind: dateKey, number: time}
		}
		if positive, ok := stored["infinity"].(bool); ok {
			return &key{number: map[bool]float64{true: math.Inf(1), false: math.Inf(-1)}[positive]}
		}
		if data, ok := stored["binary"]; ok {
			return &key{kind: binaryKey, units: clone.LoadString(data)}
		}
	}
	return &key{kind: stringKey, units: clone.LoadString(stored)}
}
