package model

import (
	"bytes"
	"cmp"
	"encoding/hex"
	"slices"

	"lukechampine.com/blake3"

	"github.com/hesod/hesod/engine/dom"
	"github.com/hesod/hesod/engine/text"
	"github.com/hesod/hesod/internal/deque"
)

// ContentHash changes when what an agent reads of a page does.
func (s Snapshot) ContentHash() string {
	content := append(make([]byte, 0, 32*len(s.Actions)+64), "\x01actions\x00"...)
	named := slices.Clone(s.Actions)
	slices.SortFunc(named, func(a, b NamedRef) int { return cmp.Compare(a.Ref, b.Ref) })
	for _, action := range named {
		content = appendAll(content, action.Ref, "\x00", action.Name, "\x01")
	}
	return "blake3:" + hashOf(32, "title\x00", s.Title, "\x01text\x00", s.Text, string(appendForms(appendAll(content, "forms\x00"), s.Forms)))
}

// hashOf gives so many bytes of the hash of some texts, end to end, without a copy of a large one.
func hashOf(size int, parts ...string) string {
	const largestCopy = 256 << 10
	total := 0
	for _, part := range parts {
		total += len(part)
	}
	if total <= largestCopy {
		sum := blake3.Sum256(appendAll(make([]byte, 0, total), parts...))
		return hex.EncodeToString(sum[:size])
	}
	hasher, room := blake3.New(size, nil), make([]byte, largestCopy)
	for _, part := range parts {
		for part != "" {
			copied := copy(room, part)
			_, _ = hasher.Write(room[:copied]) // a hash cannot fail
			part = part[copied:]
		}
	}
	return hex.EncodeToString(hasher.Sum(nil))
}

func appendAll(content []byte, parts ...string) []byte {
	for _, part := range parts {
		content = append(content, part...)
	}
	return content
}

func appendForms(content []byte, forms []Form) []byte {
	byRef := func(a, b Form) int { return cmp.Compare(a.Ref, b.Ref) }
	byName := func(a, b Input) int { return cmp.Or(cmp.Compare(a.Name, b.Name), cmp.Compare(a.Ref, b.Ref)) }
	for _, form := range slices.SortedFunc(slices.Values(forms), byRef) {
		content = appendAll(content, form.Ref, "\x00", form.Action, "\x00", form.Method, "\x00")
		for _, input := range slices.SortedFunc(slices.Values(form.Inputs), byName) {
			content = appendAll(content, input.Name, "\x00", input.Ref, "\x00")
		}
		content = appendAll(content, "\x01")
	}
	return content
}

// Snapshot is a page at one time, to compare with another.
type Snapshot struct {
	Title, Text string
	Actions     []NamedRef
	Forms       []Form
}

// SnapshotOf is the page as an agent reads it now.
func SnapshotOf(doc *dom.Document, refs *Refs) Snapshot {
	return Snapshot{Title(doc), text.Visible(doc), namedRefs(doc, refs), Forms(doc, refs)}
}

// NamedRef is an action, as far as [Delta] compares it.
type NamedRef struct {
	Ref  string `json:"ref"`
	Name string `json:"name"`
}

// Changes is what differs between two snapshots.
type Changes struct {
	SinceMatched   bool       `json:"since_matched" help:"The earlier state is known. If it is not, every action counts as added."`
	ActionsAdded   []NamedRef `json:"actions_added"`
	ActionsRemoved []NamedRef `json:"actions_removed"`
	FormsChanged   bool       `json:"forms_changed"`
	TextChanged    bool       `json:"text_changed"`
	TitleChanged   bool       `json:"title_changed"`
}

// Digest is as much of a snapshot as a comparison needs: its actions, and hashes of the rest.
type Digest struct {
	Title, Text, Forms string
	Actions            []NamedRef
}

// Digest gives the snapshot's digest.
func (s Snapshot) Digest() Digest {
	const size = 16
	return Digest{hashOf(size, s.Title), hashOf(size, s.Text), hashOf(size, string(appendForms(nil, s.Forms))), s.Actions}
}

// Delta compares two snapshots. Without an old one, every action is added and nothing else has changed.
func Delta(old *Digest, now Digest) Changes {
	if old == nil {
		return Changes{ActionsAdded: now.Actions, ActionsRemoved: []NamedRef{}}
	}
	return Changes{
		SinceMatched:   true,
		ActionsAdded:   subtract(now.Actions, old.Actions),
		ActionsRemoved: subtract(old.Actions, now.Actions),
		FormsChanged:   old.Forms != now.Forms,
		TextChanged:    old.Text != now.Text,
		TitleChanged:   old.Title != now.Title,
	}
}

// ChangesFrom is the [Delta] of two snapshots that are both at hand, which need no hashing.
func (s Snapshot) ChangesFrom(old Snapshot) Changes {
	changes := Delta(&Digest{Title: old.Title, Text: old.Text, Actions: old.Actions}, Digest{Title: s.Title, Text: s.Text, Actions: s.Actions})
	changes.FormsChanged = !slices.EqualFunc(old.Forms, s.Forms, sameForm) && !bytes.Equal(appendForms(nil, old.Forms), appendForms(nil, s.Forms))
	return changes
}

func sameForm(a, b Form) bool {
	return a.Ref == b.Ref && a.Action == b.Action && a.Method == b.Method && slices.Equal(a.Inputs, b.Inputs)
}

// subtract leaves out at once what the lists begin and end with: no ref is in one of them twice.
func subtract(from, taken []NamedRef) []NamedRef {
	head, tail := deque.CommonEnds(from, taken)
	from, taken = from[head:len(from)-tail], taken[head:len(taken)-tail]
	present := make(map[NamedRef]bool, len(taken))
	for _, action := range taken {
		present[action] = true
	}
	return slices.DeleteFunc(append([]NamedRef{}, from...), func(action NamedRef) bool { return present[action] })
}
