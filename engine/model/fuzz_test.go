package model

import (
	"encoding/json"
	"testing"

	"github.com/hesod/hesod/engine/markup"
	"github.com/hesod/hesod/internal/fuzzseed"
)

func FuzzInlineData(f *testing.F) {
	for _, seed := range []string{
		`window.__STATE__ = {"a":[1e3,"\ud83d"]}; var b = JSON.parse("{\"c\":1}"); self.__next_f.push([1,"0:{}\n"])`,
		`</script><script type=application/json id=a>{"b":{"b":1,"b":2}}`,
	} {
		fuzzseed.Add(f, seed)
	}
	f.Fuzz(func(t *testing.T, script string) {
		for key, value := range InlineData(markup.ParseDocument("<script>"+script+"</script>", nil, false)) {
			if !json.Valid(value) {
				t.Errorf("%q has %q under %q", script, value, key)
			}
		}
	})
}
