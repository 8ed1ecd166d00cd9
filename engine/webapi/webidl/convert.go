// Package webidl holds the parts of Web IDL that go beyond one plain argument:
// sequences, records, enumerations, and promises that Go code waits on.
//
// Everything here touches JavaScript values, so it must run inside a turn: in
// a member, in a promise's reaction, or under [bind.Realm.Turn].
package webidl

import (
	"fmt"
	"slices"
	"strings"

	"github.com/dop251/goja"

	"github.com/hesod/hesod/engine/bind"
)

// Require throws a TypeError unless ok.
func Require(r *bind.Realm, ok bool, format string, args ...any) {
	if !ok {
		r.Check(bind.TypeError(fmt.Sprintf(format, args...)))
	}
}

// NeedArgs throws unless the call has count arguments.
func NeedArgs(c bind.Call, count int) {
	Require(c.Realm, len(c.Args) >= count, "%d argument(s) required, but only %d present.", count, len(c.Args))
}

// NeedDictionary throws unless argument i is an object, null or undefined.
func NeedDictionary(c bind.Call, i int) {
	_, isObject := c.Arg(i).(*goja.Object)
	Require(c.Realm, isObject || bind.IsNullish(c.Arg(i)), "parameter %d is not a dictionary.", i+1)
}

// TextOption is a string member of the dictionary that is argument i, or fallback.
func TextOption(c bind.Call, i int, name, fallback string) string {
	if value := c.Option(i, name); value != nil {
		return c.Text(value)
	}
	return fallback
}

// EnumOption is TextOption for a member that must be one of allowed.
func EnumOption(c bind.Call, i int, name, fallback string, allowed ...string) string {
	value := c.Option(i, name)
	if value == nil {
		return fallback
	}
	text := c.Text(value)
	Require(c.Realm, slices.Contains(allowed, text), "The provided value '%s' is not a valid value of '%s'.", text, name)
	return text
}

// EnumArg is argument i, which must be one of allowed. The first is the default.
func EnumArg(c bind.Call, i int, allowed ...string) string {
	if !c.Has(i) {
		return allowed[0]
	}
	text := c.String(i)
	Require(c.Realm, slices.Contains(allowed, text), "The provided value '%s' is not a valid value of parameter %d.", text, i+1)
	return text
}

// Sequence calls each for the items of an iterable object.
func Sequence(r *bind.Realm, v goja.Value, each func(goja.Value)) {
	Require(r, IsIterable(v), "The provided value cannot be converted to a sequence.")
	r.VM.ForOf(v, func(item goja.Value) bool {
		each(item)
		return true
	})
}

// IsIterable reports whether a union takes v for a sequence.
func IsIterable(v goja.Value) bool {
	object, ok := v.(*goja.Object)
	return ok && !bind.IsNullish(object.GetSymbol(goja.SymIterator))
}

// Pairs reads names and values from a sequence of pairs, or else from a record.
func Pairs(r *bind.Realm, v goja.Value) (pairs [][2]string) {
	object, ok := v.(*goja.Object)
	Require(r, ok, "The provided value is neither a sequence nor a record.")
	if !IsIterable(object) {
		for _, name := range object.Keys() {
			if value := object.Get(name); value != nil {
				pairs = append(pairs, [2]string{name, r.Text(value)})
			}
		}
		return pairs
	}
	Sequence(r, object, func(item goja.Value) {
		var pair []string
		Sequence(r, item, func(part goja.Value) { pair = append(pair, r.Text(part)) })
		Require(r, len(pair) == 2, "Sequence initializer must only contain pair elements.")
		pairs = append(pairs, [2]string(pair))
	})
	return pairs
}

// ToBytes gives one byte for each character, or false if one is above U+00FF.
func ToBytes(text string) (string, bool) {
	raw := make([]byte, 0, len(text))
	for _, char := range text {
		if char > 0xff {
			return "", false
		}
		raw = append(raw, byte(char))
	}
	return string(raw), true
}

// ByteString is ToBytes that throws.
func ByteString(r *bind.Realm, text string) string {
	raw, ok := ToBytes(text)
	Require(r, ok, "String contains non ISO-8859-1 code point.")
	return raw
}

// FromBytes gives one character for each byte.
func FromBytes(raw string) string {
	var text strings.Builder
	text.Grow(len(raw))
	for i := range len(raw) {
		text.WriteRune(rune(raw[i]))
	}
	return text.String()
}
