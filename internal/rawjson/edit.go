package rawjson

import (
	"encoding/json"
	"slices"
)

// Filter gives a copy of an object with only the members that keep accepts.
func Filter(object []byte, keep func(key string) bool) json.RawMessage {
	members, size := make([][2][]byte, 0, 32), len("{}")
	for key, value := range Members(object) {
		if keep(string(key)) {
			members, size = append(members, [2][]byte{key, value}), size+len(key)+len(value)+len(`"":,`)
		}
	}
	kept := append(make([]byte, 0, size), "{}"...)
	for _, member := range members {
		kept = appendMember(kept, string(member[0]), member[1])
	}
	return kept
}

// Without gives a copy of an object that lacks these keys.
func Without(object []byte, keys ...string) json.RawMessage {
	return Filter(object, func(key string) bool { return !slices.Contains(keys, key) })
}

// With gives a copy of a compact object with one more member. The value must be encodable.
func With(object []byte, key string, value any) json.RawMessage {
	encoded, isRaw := value.(json.RawMessage)
	if !isRaw {
		var err error
		if encoded, err = json.Marshal(value); err != nil {
			panic(err)
		}
	}
	return appendMember(append(make([]byte, 0, len(object)+len(key)+len(encoded)+len(`"":}`)), object...), key, encoded)
}

// Replace is [With] for an object that may have the key already. The member goes last.
func Replace(object []byte, key string, value any) json.RawMessage {
	return With(Without(object, key), key, value)
}

func appendMember(object []byte, key string, value []byte) []byte {
	end := len(object) - 1
	quoted, _ := json.Marshal(key) // a string cannot fail
	object = append(append(append(append(object, quoted...), ':'), value...), '}')
	if end == 1 {
		return append(object[:1], object[2:]...)
	}
	object[end] = ','
	return object
}
