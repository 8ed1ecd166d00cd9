package clone

import (
	"bytes"
	"encoding/json"

	"github.com/hesod/hesod/internal/rawjson"
)

// members is a JSON object that keeps its order. A value stays beside its name, by which a secret is recognized.
type members []member

type member struct {
	name  string
	value any
}

func (list members) MarshalJSON() (out []byte, err error) {
	out = []byte("{")
	for i, m := range list {
		if i > 0 {
			out = append(out, ',')
		}
		out, _ = rawjson.Append(out, m.name) // a string cannot fail
		if out, err = rawjson.Append(append(out, ':'), m.value); err != nil {
			return nil, err
		}
	}
	return append(out, '}'), nil
}

func (list *members) UnmarshalJSON(data []byte) error {
	decoder := json.NewDecoder(bytes.NewReader(data))
	if opening, _ := decoder.Token(); opening != json.Delim('{') {
		return errDamaged
	}
	for decoder.More() {
		name, _ := decoder.Token()
		var m member
		m.name, _ = name.(string)
		if decoder.Decode(&m.value) != nil {
			return errDamaged
		}
		*list = append(*list, m)
	}
	return nil
}
