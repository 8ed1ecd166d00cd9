package pages

import (
	"encoding/json"
	"fmt"
	"reflect"
	"slices"

	"github.com/hesod/hesod/internal/rawjson"
	"github.com/hesod/hesod/plat"
)

// hashed is a result that has a plat_hash.
type hashed interface{ hashed() }

func (c *call) encode(result any) (json.RawMessage, error) {
	encoded, err := rawjson.Marshal(result)
	if err == nil && len(c.Hidden) > 0 {
		encoded = c.maskClipped(encoded)
	}
	if _, isHashed := result.(hashed); err == nil && isHashed && c.wants("plat_hash") {
		encoded, err = WithHash(encoded)
	}
	if err == nil {
		encoded = c.withDownloads(encoded)
	}
	if err != nil || len(c.only) == 0 {
		return encoded, err
	}
	return rawjson.Filter(encoded, func(key string) bool { return slices.Contains(c.only, key) }), nil
}

// Warm has the encoder learn the types of a process's likely first results, which it can do while the page is fetched.
func Warm() {
	for _, name := range []string{"open", "read"} {
		_, _ = rawjson.Marshal(reflect.New(Find(name).decoder.Result.Elem()).Interface())
	}
}

// WithHash gives a result its plat_hash.
func WithHash(result json.RawMessage) (json.RawMessage, error) {
	p, err := plat.Parse(result)
	if err != nil {
		return nil, fmt.Errorf("hashing the result: %s", err.Error())
	}
	p.Delete("page_id")
	return rawjson.With(result, "plat_hash", p.Hash()), nil
}

func orNull(s string) *string {
	if s == "" {
		return nil
	}
	return &s
}

func orEmpty[T any](list []T) []T {
	if list == nil {
		return []T{}
	}
	return list
}
