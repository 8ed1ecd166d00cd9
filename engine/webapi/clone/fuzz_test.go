package clone

import (
	"testing"

	"github.com/hesod/hesod/internal/fuzzseed"
)

func FuzzDecode(f *testing.F) {
	fuzzseed.Add(f, []byte(`{"Root":null,"Objects":[{"Kind":"Object","Names":["a"],"Values":[true]},{"Kind":"ArrayBuffer","Data":"YQ=="}]}`))
	f.Fuzz(func(t *testing.T, data []byte) {
		value, err := Decode(data)
		if err != nil {
			return
		}
		written, _ := value.MarshalBinary()
		if _, err := Decode(written); err != nil {
			t.Errorf("%s was written as %s: %v", data, written, err)
		}
	})
}
