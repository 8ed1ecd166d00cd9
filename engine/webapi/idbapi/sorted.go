package idbapi

import (
	"iter"
	"slices"
	"sort"
	"strings"
)

// longestRun bounds what one insertion has to move.
const longestRun = 256

// entry lists a record under a key: its own in a store, or one of an index's.
type entry struct {
	key *key
	*record
}

func (e entry) compare(other entry) int {
	if order := e.key.compare(other.key); order != 0 {
		return order
	}
	return e.primary.compare(other.primary)
}

// sorted holds entries in order, in runs that are never empty.
type sorted struct{ runs [][]entry }

// search finds the first entry that has reached a point, or else the end of the last run.
func (s *sorted) search(reached func(entry) bool) (run, at int) {
	run = sort.Search(len(s.runs)-1, func(i int) bool { return reached(s.runs[i][len(s.runs[i])-1]) })
	return run, sort.Search(len(s.runs[run]), func(i int) bool { return reached(s.runs[run][i]) })
}

// around gives the entries on either side of a point. One that is missing has a nil key.
func (s *sorted) around(reached func(entry) bool) (before, after entry) {
	if len(s.runs) == 0 {
		return before, after
	}
	run, at := s.search(reached)
	if at < len(s.runs[run]) {
		after = s.runs[run][at]
	}
	if at > 0 {
		before = s.runs[run][at-1]
	} else if run > 0 {
		before = s.runs[run-1][len(s.runs[run-1])-1]
	}
	return before, after
}

func (s *sorted) insert(e entry) {
	if len(s.runs) == 0 {
		s.runs = [][]entry{{e}}
		return
	}
	run, at := s.search(func(other entry) bool { return other.compare(e) >= 0 })
	grown := slices.Insert(s.runs[run], at, e)
	s.runs[run] = grown
	if len(grown) > longestRun {
		s.runs = slices.Replace(s.runs, run, run+1, slices.Clone(grown[:longestRun/2]), grown[longestRun/2:])
	}
}

// remove removes an entry that is there.
func (s *sorted) remove(e entry) {
	run, at := s.search(func(other entry) bool { return other.compare(e) >= 0 })
	if s.runs[run] = slices.Delete(s.runs[run], at, at+1); len(s.runs[run]) == 0 {
		s.runs = slices.Delete(s.runs, run, run+1)
	}
}

// find gives the first record under a key, or nil.
func (s *sorted) find(k *key) *record { return s.next(only(k), forward, entry{}, entry{}).record }

// direction is an IDBCursorDirection.
type direction string

const forward direction = "next"

var directions = []string{"next", "nextunique", "prev", "prevunique"}

func (d direction) unique() bool { return strings.HasSuffix(string(d), "unique") }

func (d direction) backward() bool { return strings.HasPrefix(string(d), "prev") }

// order compares two entries as a walk meets them. Where b has no record, only their keys count.
func (d direction) order(a, b entry) int {
	order := a.key.compare(b.key)
	if b.record != nil {
		order = a.compare(b)
	}
	if d.backward() {
		return -order
	}
	return order
}

// next gives the first entry in a range that is past one entry and not short of another. Either may have a nil key.
func (s *sorted) next(within *keyRange, d direction, past, target entry) entry {
	if d.unique() {
		past.record = nil
	}
	ahead := func(e entry) bool {
		return (past.key == nil || d.order(e, past) > 0) && (target.key == nil || d.order(e, target) >= 0)
	}
	var found entry
	if d.backward() {
		found, _ = s.around(func(e entry) bool { return within.endsBefore(e.key) || !ahead(e) })
	} else {
		_, found = s.around(func(e entry) bool { return !within.startsAfter(e.key) && ahead(e) })
	}
	if found.key == nil || within.startsAfter(found.key) || within.endsBefore(found.key) {
		return entry{}
	}
	if d == "prevunique" {
		found.record = s.find(found.key)
	}
	return found
}

// walk gives the entries in a range. The list may change meanwhile.
func (s *sorted) walk(within *keyRange, d direction) iter.Seq[entry] {
	return func(yield func(entry) bool) {
		for e := s.next(within, d, entry{}, entry{}); e.key != nil && yield(e); {
			e = s.next(within, d, e, entry{})
		}
	}
}
