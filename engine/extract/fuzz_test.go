package extract

import (
	"encoding/json"
	"testing"

	"github.com/hesod/hesod/engine/markup"
	"github.com/hesod/hesod/internal/fault"
	"github.com/hesod/hesod/internal/fuzzseed"
)

// Any rules on any page give data or a fault that says why not.
func FuzzExtract(f *testing.F) {
	fuzzseed.Add(f, `{"orders": "table", "names": ["td"], "first": "a"}`,
		`<table><tr><th colspan=2>Item<tr><td rowspan=2><a href=/x>Mug</a><td>2<tr><td>3</table>`)
	f.Fuzz(func(t *testing.T, text, page string) {
		var rules map[string]json.RawMessage
		if json.Unmarshal([]byte(text), &rules) != nil {
			return
		}
		fields, err := Parse(rules, "fields")
		if err == nil {
			_, err = fields.From(markup.ParseDocument(page, nil, true).Root)
		}
		if err != nil && fault.From(err).Code == fault.Internal {
			t.Errorf("%s: %v", text, err)
		}
	})
}
