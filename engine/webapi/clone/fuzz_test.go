package clone

import (
	"testing"

	"github.com/hesod/hesod/internal/fuzzseed"
)

func FuzzDecode(f *testing.F) {
	fuzzseed.Add(f, []byte(`{"value":[0],"objects":[{"members":{"a":[1]}},{"kind":"ArrayBuffer","data":"YQ=="}]}`))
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
