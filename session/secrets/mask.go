package secrets

import (
	"bytes"
	"encoding/json"
	"strings"

	"github.com/hesod/hesod/engine/host"
	"github.com/hesod/hesod/engine/model"
	"github.com/hesod/hesod/internal/codec"
	"github.com/hesod/hesod/internal/fault"
	"github.com/hesod/hesod/internal/rawjson"
	"github.com/hesod/hesod/internal/scrub"
	"github.com/hesod/hesod/session/journal"
	"github.com/hesod/hesod/session/pages"
)

// Masker hides a session's secrets in a result that is signed as it was seen.
// Such a result is not replayed, and its reader acts on it, so it gets the mask
// where a stamp has a stand-in that would pass for what the page said.
type Masker struct{ table *scrub.Table }

// NewMasker finds a session's secrets: in some steps, and in what an earlier call kept of those
// before them, which is nil if there were none. What it keeps in turn holds the secrets as they are.
func NewMasker(options journal.Options, earlier []byte, steps []*journal.Step) (m Masker, kept []byte, err error) {
	var found findings
	if earlier != nil {
		if err := codec.Decode(earlier, &found); err != nil {
			return m, nil, fault.New("session_corrupt", "the session's list of secrets is damaged: %v", err)
		}
	}
	table := found.collectAfter(options, steps)
	addRestyled(table)
	table.MaskAll(pages.Mask)
	return Masker{table}, codec.Append(nil, found), nil
}

func addRestyled(table *scrub.Table) {
	for _, value := range table.Distinct() {
		if table.Lookup(value).Kind == scrub.Password {
			pages.AddRestyled(table, value)
		}
	}
}

// Text masks a text, such as a URL.
func (m Masker) Text(text string) string { return m.table.RewriteString(text, scrub.Strict) }

// Result masks the result of open, or of a read since a content hash, which may be "".
func (m Masker) Result(result json.RawMessage, since string) json.RawMessage {
	var cookies []host.Cookie
	if json.Unmarshal(rawjson.Get(result, "cookies"), &cookies) == nil {
		result = rawjson.Replace(result, "cookies", WithoutValues(cookies))
	}
	if m.table.Len() == 0 {
		return result
	}
	var spellings []string
	masked := rewriteTexts(nil, "", result, func(key, text string) string {
		hidden := m.table.RewriteField(scrub.Field{Name: key, Value: text})
		if hidden != text {
			spellings = append(spellings, m.table.Spellings([]byte(text), scrub.Strict)...)
		}
		return hidden
	})
	remnants := remnantMasker(append(spellings, m.table.Distinct()...), rawjson.Get(result, "total_bytes") != nil)
	if masked = rewriteTexts(nil, "", masked, remnants); bytes.Equal(masked, result) {
		return result
	}
	return withOwnContentHash(result, masked, since)
}

// WithoutValues masks every cookie, since a short value or one that a script computes is found in no other way.
func WithoutValues(cookies []host.Cookie) []host.Cookie {
	for i := range cookies {
		cookies[i].Value = pages.Mask
	}
	return cookies
}

// rewriteTexts appends compact JSON in which change has seen each key, string and number, with the key that it is under.
func rewriteTexts(out []byte, key string, value []byte, change func(key, text string) string) []byte {
	text, separator := value, ""
	switch rawjson.KindOf(value) {
	case rawjson.Object:
		out = append(out, '{')
		for name, member := range rawjson.Members(value) {
			out = append(appendQuoted(append(out, separator...), change("", string(name))), ':')
			out, separator = rewriteTexts(out, string(name), member, change), ","
		}
		return append(out, '}')
	case rawjson.Array:
		out = append(out, '[')
		for element := range rawjson.Elements(value) {
			out, separator = rewriteTexts(append(out, separator...), key, element, change), ","
		}
		return append(out, ']')
	case rawjson.String:
		text = rawjson.Text(value)
	case rawjson.Number:
	default:
		return append(out, value...)
	}
	if changed := change(key, string(text)); changed != string(text) {
		return appendQuoted(out, changed)
	}
	return append(out, value...)
}

func appendQuoted(out []byte, text string) []byte {
	if !strings.ContainsFunc(text, func(r rune) bool { return r < ' ' || r > '~' || r == '"' || r == '\\' }) {
		return append(append(append(out, '"'), text...), '"')
	}
	quoted, _ := rawjson.Marshal(text) // a string cannot fail
	return append(out, quoted...)
}

// withOwnContentHash hashes the masked content, if it differs: the hash of the real one would confirm a guess at a secret.
func withOwnContentHash(result, masked json.RawMessage, since string) json.RawMessage {
	stated, differs := rawjson.Get(masked, "content_hash"), false
	for _, key := range []string{"title", "text", "tree", "actions", "forms"} {
		differs = differs || !bytes.Equal(rawjson.Get(result, key), rawjson.Get(masked, key))
	}
	if stated == nil || !differs {
		return masked
	}
	var page struct {
		Title   string
		Text    *string
		Actions []model.NamedRef
		Forms   []model.Form
	}
	_ = json.Unmarshal(masked, &page) // a member that masking has bent only drops out of the hash
	if page.Text == nil {
		page.Text = new(string(rawjson.Get(masked, "tree")))
	}
	hash := model.Snapshot{Title: page.Title, Text: *page.Text, Actions: page.Actions, Forms: page.Forms}.ContentHash()
	if hash == since { // the page could not know it
		masked = rawjson.Replace(masked, "delta", model.Delta(&model.Digest{}, model.Digest{}))
	}
	// The hash stands in `scroll` too.
	return bytes.ReplaceAll(masked, stated, appendQuoted(nil, hash))
}
