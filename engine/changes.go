package engine

import (
	"encoding/json"
	"strconv"
	"strings"

	"github.com/hesod/hesod/engine/host"
	"github.com/hesod/hesod/engine/model"
)

const (
	mostSnapshots    = 8
	mostChangedLines = 50
)

// Memory is what a page knows of its earlier documents.
type Memory struct {
	LastHash  string
	Snapshots int
}

// Changes is what differs on a page after an action.
type Changes struct {
	model.Changes
	TextAdded   []string `json:"text_added" help:"The first lines of text that appeared."`
	TextRemoved []string `json:"text_removed" help:"The first lines of text that went."`
}

// Snapshot is the page as an agent reads it now.
func (p *Page) Snapshot() model.Snapshot { return model.SnapshotOf(p.Window.Doc, p.Refs()) }

// ContentHash names what the page shows now, and remembers it for [Page.Since].
func (p *Page) ContentHash() string {
	now := p.Snapshot()
	hash := now.ContentHash()
	if hash != p.Memory.LastHash {
		encoded, _ := json.Marshal(now.Digest()) // it holds only strings
		slot, value := strconv.Itoa(p.Memory.Snapshots%mostSnapshots), hash+string(encoded)
		p.Group.Host.Store(host.Change{Area: p.snapshotArea(), Key: &slot, Value: &value})
		tabSlot := strconv.Itoa(int(p.Group.Stream % mostSnapshots))
		p.Group.Host.Store(host.Change{Area: latestSnapshots, Key: &tabSlot, Value: &value})
		p.Memory = Memory{hash, p.Memory.Snapshots + 1}
	}
	return hash
}

// snapshotArea is where the session keeps the page's snapshots, which outlast its documents.
func (p *Page) snapshotArea() string { return p.ID + " snapshots" }

// latestSnapshots is where it keeps the last one of each recent tab, for a caller who opens the same URL anew.
const latestSnapshots = "local snapshots"

// Remembered gives the encoded digest of a recent tab's content, if that had this hash.
func Remembered(storage host.Areas, hash string) string {
	for _, item := range storage.Read(latestSnapshots) {
		if digest, found := strings.CutPrefix(item.Value, hash); found {
			return digest
		}
	}
	return ""
}

// Recollection is the change that tells another session what [Remembered] gave.
func Recollection(hash, digest string) host.Change {
	return host.Change{Area: latestSnapshots, Key: new("recalled"), Value: new(hash + digest)}
}

// Since says what has changed since this page, or a recent one, had a content hash.
func (p *Page) Since(hash string) model.Changes {
	now := p.Snapshot()
	digest := now.Digest()
	if hash == now.ContentHash() {
		return model.Delta(&digest, digest)
	}
	for _, area := range []string{p.snapshotArea(), latestSnapshots} {
		for _, item := range p.Group.Host.Storage(area) {
			var then model.Digest
			if encoded, found := strings.CutPrefix(item.Value, hash); found && json.Unmarshal([]byte(encoded), &then) == nil {
				return model.Delta(&then, digest)
			}
		}
	}
	return model.Delta(nil, digest)
}

// ChangesFrom compares the page with an earlier snapshot of it.
func (p *Page) ChangesFrom(before model.Snapshot) *Changes {
	now := p.Snapshot()
	return &Changes{now.ChangesFrom(before), linesOnlyIn(now.Text, before.Text), linesOnlyIn(before.Text, now.Text)}
}

func linesOnlyIn(text, other string) []string {
	lines := []string{}
	if text == other {
		return lines
	}
	// Whole lines that both begin with cancel out. At the end they would not: of equal lines, the later is the new one.
	same := 0
	for same < len(text) && same < len(other) && text[same] == other[same] {
		same++
	}
	same = strings.LastIndexByte(text[:same], '\n') + 1
	text, other = text[same:], other[same:]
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
