// Package scrub finds secrets in text and puts stand-ins in their place.
//
// A [Table] holds secrets, each with a random stand-in of the same shape. It is
// filled by [Table.Add], or by the Collect methods, which know where the web
// keeps credentials. [Table.Rewrite] then replaces every secret in one pass,
// however it is spelled: it does not list spellings, but peels escapes, base64
// and hex off the text, matches what is beneath, and spells the stand-in the
// same way.
//
// A short or common value cannot be replaced blindly: "en" is also a word. So
// each secret has a reach, which follows from its shape, and a common one is
// replaced only beside a name that makes it that secret.
//
// Nothing can undo a hash. For values that a page derives from a secret,
// [Table.Reconcile] takes what the page made from the real one and from the
// stand-in, and learns the pair.
package scrub

import (
	"cmp"
	"slices"
	"strings"
)

// Kind is how sure it is that a value is a credential, least sure first.
type Kind int

// The kinds of secret.
const (
	// Incidental is a cookie or a stored value whose name says nothing.
	Incidental Kind = iota
	// Likely has an ambiguous name, such as "code", or was derived from a secret.
	Likely
	Token
	Password
)

// Secret is a value and what takes its place.
type Secret struct {
	Value, StandIn string
	Kind           Kind
	// Remade says that a page made the value again without being given it.
	Remade bool

	reach reach
	// names and cookies are what it was sent and stored under.
	names, cookies map[string]bool
	// settled says that the stand-in has been handed out, and cannot change.
	settled bool
}

// Table is a set of secrets. Its zero value is empty and ready. It is not safe for concurrent use.
type Table struct {
	// Mask, if set, stands in for every secret.
	Mask string

	secrets  []*Secret
	byValue  map[string]*Secret
	standIns map[string]bool
	// unshaped are the secrets that still need a stand-in.
	unshaped []*Secret
	hosts    map[string]bool
	// index has the spellings of the first few secrets, as many as indexed.
	index   index
	indexed int
}

// spelled brings the index up to date, which a table that only collects never needs.
func (t *Table) spelled() *index {
	for ; t.indexed < len(t.secrets); t.indexed++ {
		t.index.addSpellings(t.secrets[t.indexed])
	}
	return &t.index
}

// Len is the number of secrets.
func (t *Table) Len() int { return len(t.secrets) }

// Lookup gives the secret with this value, or nil.
func (t *Table) Lookup(value string) *Secret {
	t.shape()
	return t.byValue[value]
}

// Add makes a value a secret that goes by these names, and gives it; nil for a
// value with nothing to hide. Unless the caller sets one, its stand-in is drawn
// when it is first needed.
func (t *Table) Add(value string, kind Kind, names ...string) *Secret {
	if strings.TrimSpace(value) == "" || kind != Password && !strings.ContainsFunc(value, isContent) {
		return nil
	}
	s := t.byValue[value]
	if s == nil {
		s = &Secret{Value: value, names: map[string]bool{}, cookies: map[string]bool{}}
		if t.byValue == nil {
			t.byValue, t.standIns = map[string]*Secret{}, map[string]bool{}
		}
		t.secrets, t.unshaped, t.byValue[value] = append(t.secrets, s), append(t.unshaped, s), s
	}
	s.Kind, s.reach = max(s.Kind, kind), max(s.reach, reachOf(value, kind))
	for _, name := range names {
		s.addName(name)
	}
	return s
}

func (s *Secret) addName(name string) {
	if words := strings.FieldsFunc(name, func(r rune) bool { return r >= 0x80 || !isNameByte(byte(r)) }); len(words) > 0 {
		s.names[strings.ToLower(words[len(words)-1])] = true
	}
}

// Settle fixes the stand-in, as handing it out does.
func (s *Secret) Settle() { s.settled = true }

// Narrow confines a secret to its names, and reports whether it reached further.
func (s *Secret) Narrow() (changed bool) {
	changed, s.reach = s.reach != besideName, besideName
	return changed
}

// Widen makes a secret match as any whole word, and reports whether it reached less far.
func (s *Secret) Widen() (changed bool) {
	changed, s.reach = s.reach < asWord, max(s.reach, asWord)
	return changed
}

// shape draws the missing stand-ins, shortest first: a page may take a cookie
// apart, so the stand-in of a whole must hold the stand-ins of its parts.
func (t *Table) shape() {
	pending := t.unshaped
	t.unshaped = nil
	slices.SortStableFunc(pending, func(a, b *Secret) int { return cmp.Compare(len(a.Value), len(b.Value)) })
	for _, s := range pending {
		if s.reach != besideName && s.Kind == Incidental && t.hosts[strings.TrimPrefix(s.Value, ".")] {
			s.Narrow()
		}
		for tries := 0; s.StandIn == "" || tries > 0 && tries < mostDraws && t.byValue[s.StandIn] != nil; tries++ {
			s.StandIn = t.standInFor(s)
		}
		t.standIns[s.StandIn] = true
	}
}

func (t *Table) standInFor(s *Secret) string {
	if t.Mask != "" {
		return t.Mask
	}
	if s.Kind == Password {
		return Shape(s.Value)
	}
	var standIn strings.Builder
	at := 0
	parts := search{index: t.spelled(), accept: func(other *Secret) bool { return other != s && other.StandIn != "" }}
	for _, e := range parts.edits([]byte(s.Value), 0) {
		standIn.WriteString(shapeToken(s.Value[at:e.start]) + e.with)
		at = e.end
	}
	return standIn.String() + shapeToken(s.Value[at:])
}

// Mode says how readily a short or common value is taken for its secret.
type Mode int

// The modes.
const (
	// Strict takes it only beside its name, which leaves pages intact.
	Strict Mode = iota
	// Script also takes a password that is a whole string literal.
	Script
	// Prose takes a password as any whole word, and other values only beside their names.
	Prose
	// Loose takes it as any whole word.
	Loose
)

func (t *Table) edits(text []byte, mode Mode) []edit {
	t.shape()
	if len(t.secrets) == 0 {
		return nil
	}
	return (&search{index: t.spelled(), mode: mode}).edits(text, 0)
}

// Rewrite gives text with stand-ins for its secrets: text itself if it has none.
func (t *Table) Rewrite(text []byte, mode Mode) []byte {
	edits := t.edits(text, mode)
	for _, e := range edits {
		e.secret.Settle()
	}
	return apply(text, edits)
}

// RewriteString is Rewrite for a string.
func (t *Table) RewriteString(text string, mode Mode) string {
	if len(t.secrets) == 0 || len(text) < t.spelled().shortest {
		return text
	}
	if rewritten := t.Rewrite([]byte(text), mode); string(rewritten) != text {
		return string(rewritten)
	}
	return text
}

// RewriteField rewrites a value whose name is not in its text.
func (t *Table) RewriteField(f Field) string {
	if s := t.Lookup(f.Value); s != nil && s.goesBy(f.Name) {
		s.Settle()
		return s.StandIn
	}
	return t.RewriteString(f.Value, Strict)
}

// Preview is Rewrite for text that no page will see, so that stand-ins may still change.
func (t *Table) Preview(text []byte, mode Mode) []byte { return apply(text, t.edits(text, mode)) }

// Find gives the secrets in text, once for each place.
func (t *Table) Find(text []byte, mode Mode) (found []*Secret) {
	t.shape()
	if len(t.secrets) > 0 {
		(&search{index: t.spelled(), mode: mode, found: func(s *Secret) { found = append(found, s) }}).edits(text, 0)
	}
	return found
}
