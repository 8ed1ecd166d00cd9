package style

import (
	"slices"
	"strings"
)

// rulesPerChunk cuts an edited sheet into pieces, so that an edit compiles only the piece that it is in.
const rulesPerChunk = 128

type chunk struct {
	rules []string
	sheet *sheet
}

// rechunk cuts rules into chunks, and keeps those of old that they still start or end with.
// A short one beside the edit is cut again, so that they do not pile up.
func rechunk(old []chunk, rules []string) []chunk {
	first, end, start, stop := 0, len(old), 0, len(rules)
	holds := func(c chunk, at int) bool {
		return start <= at && at+len(c.rules) <= stop && slices.Equal(c.rules, rules[at:][:len(c.rules)])
	}
	for ; first < end && holds(old[first], start); first++ {
		start += len(old[first].rules)
	}
	for ; first < end && holds(old[end-1], stop-len(old[end-1].rules)); end-- {
		stop -= len(old[end-1].rules)
	}
	if first > 0 && len(old[first-1].rules) < rulesPerChunk {
		first--
		start -= len(old[first].rules)
	}
	if end < len(old) && len(old[end].rules) < rulesPerChunk {
		stop += len(old[end].rules)
		end++
	}
	// A namespace reaches to the end of its chunk, which must not depend on the order of edits.
	if declaresNamespace(rules) {
		end, stop = len(old), len(rules)
	}
	var fresh []chunk
	for piece := range slices.Chunk(rules[start:stop], rulesPerChunk) {
		fresh = append(fresh, chunk{slices.Clone(piece), sheetOf(strings.Join(piece, "\n"))})
	}
	return slices.Replace(old, first, end, fresh...)
}

func declaresNamespace(rules []string) bool {
	for _, rule := range rules {
		if !strings.HasPrefix(rule, "@") {
			break
		}
		if strings.HasPrefix(rule, "@namespace") {
			return true
		}
	}
	return false
}
