package model

import (
	"bytes"
	"slices"

	"github.com/hesod/hesod/engine/dom"
	"github.com/hesod/hesod/engine/text"
	"github.com/hesod/hesod/internal/deque"
)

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
