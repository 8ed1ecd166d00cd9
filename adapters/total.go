package adapters

import (
	"bufio"
	"bytes"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"io/fs"
	"math"
	"os"
	"path/filepath"
	"strings"
	"time"
)

// runningTotal turns the totals of a whole conversation into what each report adds.
type runningTotal struct {
	// record is the engine's own file of a conversation, which knows of runs that hesod did not see.
	record sessionRecord
	// launched tells this run's lines in that record from earlier ones.
	launched time.Time

	last    spent
	started bool
	// fresh says that the record of a resumed conversation begins with this run.
	fresh bool
}

// sessionRecord says where an engine writes its totals down, as JSON lines with a timestamp.
type sessionRecord struct {
	folder string
	// pattern finds the file in the folder, with ID for the conversation's id.
	pattern string
	// marker is in each line that may hold a total, and total reads it.
	marker string
	total  func(line value) (n spent, ok bool)
}

func newRunningTotal(record sessionRecord) runningTotal {
	return runningTotal{record: record, launched: time.Now()}
}

// recall finds the total before this run: in the engine's record, or else where the last run saved it.
func (t *runningTotal) recall(s *Stream) (found bool) {
	id, folder := s.outcome.ContinuationID, os.DirFS(t.record.folder)
	if names, _ := fs.Glob(folder, strings.Replace(t.record.pattern, "ID", id, 1)); len(names) == 1 && id != "" {
		if file, err := folder.Open(names[0]); err == nil {
			defer func() { _ = file.Close() }() // it was only read
			lines := bufio.NewScanner(file)
			lines.Buffer(nil, math.MaxInt)
			for first := true; lines.Scan(); first = false {
				if !first && !bytes.Contains(lines.Bytes(), []byte(t.record.marker)) {
					continue
				}
				line := parse(lines.Text())
				at, err := time.Parse(time.RFC3339, line.get("timestamp").text())
				t.fresh = t.fresh || first && at.After(t.launched)
				if total, ok := t.record.total(line); ok && err == nil && at.Before(t.launched) {
					t.last, found = total, true
				}
			}
		}
	}
	if found || t.fresh {
		return true
	}
	stored, err := os.ReadFile(totalPath(s))
	return err == nil && json.Unmarshal(stored, &t.last) == nil
}

func (t *runningTotal) report(s *Stream, total spent) {
	more := object{}
	if !t.started && s.resumed && !t.recall(s) {
		more["includes_earlier_runs"] = true
	}
	delta := total.add(-1, t.last)
	if delta.Input < 0 || delta.Output < 0 {
		delta = total // the engine has begun to count afresh
	}
	delta.CacheRead, delta.CacheWrite = max(0, delta.CacheRead), max(0, delta.CacheWrite)
	t.last, t.started = total, true
	s.sendUsage(delta, more)
}

// save may fail quietly: the next run then says that its count includes earlier ones.
func (t *runningTotal) save(s *Stream) {
	if path := totalPath(s); t.started && path != "" && os.MkdirAll(filepath.Dir(path), 0o700) == nil {
		_ = os.WriteFile(path, marshal(t.last), 0o600)
	}
}

// totalPath hashes the id, which is the engine's text and no safe file name.
func totalPath(s *Stream) string {
	if s.state == "" || s.outcome.ContinuationID == "" {
		return ""
	}
	sum := sha256.Sum256([]byte(s.engine + " " + s.outcome.ContinuationID))
	return filepath.Join(s.state, "usage", hex.EncodeToString(sum[:16])+".json")
}
