package receipts

import (
	"encoding/json"
	"fmt"
	"maps"
	"slices"

	"github.com/hesod/hesod/internal/fault"
	"github.com/hesod/hesod/internal/rawjson"
)

// Object is a JSON object whose values are canonical bytes. Unlike a struct
// filled by encoding/json, it keeps unknown keys and tells "sig" from "Sig".
type Object map[string]json.RawMessage

// ParseObject reads a file's content, which must be one JSON object.
func ParseObject(data []byte) (Object, error) {
	canonical, err := ParseValue(data)
	if err != nil {
		return nil, err
	}
	object := Members(canonical)
	if object == nil {
		return nil, fault.Input(Malformed, "expected a JSON object, not %s", rawjson.KindOf(canonical))
	}
	return object, nil
}

// Members splits an object that is canonical already, without checking or
// copying it. It gives nil for any other kind of value.
func Members(canonical []byte) Object {
	if len(canonical) == 0 || canonical[0] != '{' {
		return nil
	}
	object := Object{}
	for key, value := range rawjson.Members(canonical) {
		object[string(key)] = value
	}
	return object
}

// Set stores v, encoded as encoding/json would. It refuses what ParseObject
// would refuse, so whatever is written can be read again.
func (o Object) Set(key string, v any) error {
	canonical, err := MarshalAt(v, 1)
	if err != nil {
		return fmt.Errorf("`%s`: %w", key, err)
	}
	o[key] = canonical
	return nil
}

// Marshal gives the canonical form of what encoding/json makes of v.
func Marshal(v any) ([]byte, error) { return MarshalAt(v, 0) }

// MarshalAt is Marshal for a value that will sit inside depth containers.
func MarshalAt(v any, depth int) ([]byte, error) {
	out := &canonicalWriter{depth: depth}
	if encoded, _ := v.(json.RawMessage); encoded != nil {
		_, err := out.Write(encoded)
		return out.canonical, err
	}
	encoder := json.NewEncoder(out)
	encoder.SetEscapeHTML(false)
	err := encoder.Encode(v)
	return out.canonical, err
}

// canonicalWriter takes a whole value in one write, as an encoder gives it, which spares a copy.
type canonicalWriter struct {
	depth     int
	canonical []byte
}

func (w *canonicalWriter) Write(encoded []byte) (n int, err error) {
	Reclaim(len(encoded))
	if w.canonical, err = canonicalizeAt(encoded, w.depth); err != nil {
		// Not wrapped: the mistake is not in a file that the user could mend.
		return 0, fmt.Errorf("it has no canonical form: %v", err)
	}
	return len(encoded), nil
}

// SetText stores a string. Invalid UTF-8 becomes U+FFFD, as it does in Set.
func (o Object) SetText(key, text string) { o[key] = appendQuoted(nil, text) }

// Text gives a member's string, and whether the member is a string.
func (o Object) Text(key string) (text string, ok bool) {
	if value := o[key]; len(value) > 0 && value[0] == '"' {
		return string(rawjson.Text(value)), true
	}
	return "", false
}

// Keys lists the keys in canonical order, without those named.
func (o Object) Keys(without ...string) []string {
	keys := slices.SortedFunc(maps.Keys(o), compareKeys)
	return slices.DeleteFunc(keys, func(key string) bool { return slices.Contains(without, key) })
}

// Canonical gives prefix, then the canonical form of o without the named
// members. Signed messages are made this way; their prefix names their purpose.
func (o Object) Canonical(prefix string, without ...string) []byte {
	return o.Prefixed(prefix, without...).Join(nil)
}

// Prefixed is [Object.Canonical] in pieces.
func (o Object) Prefixed(prefix string, without ...string) Pieces {
	return o.pieces(prefix, nil, without)
}
