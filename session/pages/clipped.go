package pages

import (
	"bytes"
	"encoding/json"
	"slices"
	"strings"

	"github.com/hesod/hesod/engine/text"
	"github.com/hesod/hesod/internal/lazy"
	"github.com/hesod/hesod/internal/rawjson"
)

// shortestClipped is the least of a secret that is worth masking where a text was cut short.
const shortestClipped = 3

var clippedMember = lazy.Regexp(`"(?:description|summary|name|responseBody|slug|path|section)":("(?:[^"\\]|\\.)*")`)

// maskClipped masks the start of a secret at the end of an excerpt, and what a slug keeps of one.
// Only a page that holds the whole secret gets this, or it would confirm guesses at the start.
func (c *call) maskClipped(result json.RawMessage) json.RawMessage {
	if !c.shows(c.Text()) && !c.shows(c.Window.Source) {
		return result
	}
	remnants := Remnants{Shortest: shortestClipped, LeavesWhole: true}
	for _, value := range c.Hidden {
		remnants.Add(append(text.Restylings(value), value)...)
	}
	return clippedMember().ReplaceAllFunc(result, func(member []byte) []byte {
		key, quoted, _ := bytes.Cut(member, []byte(":"))
		shown := strings.TrimSuffix(string(rawjson.Text(quoted)), "…")
		masked := remnants.MaskEnd(shown)
		if HoldsSlugs(string(rawjson.Text(key))) {
			masked = remnants.MaskSlugs(shown)
		}
		if masked == shown {
			return member
		}
		quoted, _ = rawjson.Marshal(masked) // a string cannot fail
		return slices.Concat(key, []byte(":"), quoted)
	})
}
