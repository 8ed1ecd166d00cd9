package engine

import (
	"slices"
	"strings"

	"github.com/hesod/hesod/engine/model"
)

const (
	mostSnapshots    = 8
	mostChangedLines = 50
)

type snapshot struct {
	hash string
	model.Snapshot
}

// Changes is what differs on a page after an action.
type Changes struct {
	model.Changes
	TextAdded   []string `json:"text_added" help:"The first lines of text that appeared."`
	TextRemoved []string `json:"text_removed" help:"The first lines of text that went."`
}

// Snapshot is the page as an agent reads it now.
func (p *Page) Snapshot() model.Snapshot {
	return model.Snapshot{Title: model.Title(p.Window.Doc), Text: p.Text(), Actions: p.Actions(), Forms: p.Forms()}
}

// ContentHash names what the page shows now, and remembers it for [Page.Since].
func (p *Page) ContentHash() string {
	now := p.Snapshot()
	hash := model.ContentHash(now.Title, now.Text, now.Actions, now.Forms)
	// The elements would keep their whole document alive.
	now.Actions = slices.Clone(now.Actions)
	for i := range now.Actions {
		now.Actions[i].Element = nil
	}
	p.snapshots = slices.DeleteFunc(p.snapshots, func(s snapshot) bool { return s.hash == hash })
	p.snapshots = append(p.snapshots[max(0, len(p.snapshots)+1-mostSnapshots):], snapshot{hash, now})
	return hash
}

// Since says what has changed since the page had this content hash.
func (p *Page) Since(hash string) model.Changes {
	var then *model.Snapshot
	if i := slices.IndexFunc(p.snapshots, func(s snapshot) bool { return s.hash == hash }); i >= 0 {
		then = &p.snapshots[i].Snapshot
	}
	return model.Delta(then, p.Snapshot())
}

// ChangesFrom compares the page with an earlier snapshot of it.
func (p *Page) ChangesFrom(before model.Snapshot) *Changes {
	now := p.Snapshot()
	return &Changes{model.Delta(&before, now), linesOnlyIn(now.Text, before.Text), linesOnlyIn(before.Text, now.Text)}
}

func linesOnlyIn(text, other string) []string {
	lines := []string{}
	if text == other {
		return lines
	}
	known := map[string]int{}
	for line := range strings.SplitSeq(other, "\n") {
		known[line]++
	}
	for line := range strings.SplitSeq(text, "\n") {
		if known[line]--; known[line] < 0 && strings.TrimSpace(line) != "" && len(lines) < mostChangedLines {
			lines = append(lines, line)
		}
	}
	return lines
}
