package importmap

import (
	"testing"

	"github.com/hesod/hesod/internal/fuzzseed"
)

// A map that is refused adds nothing.
func FuzzAdd(f *testing.F) {
	fuzzseed.Add(f, `{"imports":{"a":"./a.js","b/":"/b/","c":null},"scopes":{"/s/":{"a":"//b.test/a"}}}`)
	f.Fuzz(func(t *testing.T, text string) {
		var m Map
		if err := m.Add(text, "https://a.test/"); err != nil && len(m.scopes) > 0 {
			t.Errorf("%q gave %v and %v", text, err, m.scopes)
		}
	})
}
