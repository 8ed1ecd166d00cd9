package style

import (
	"slices"
	"strings"
)

// rulesPerChunk cuts an edited sheet into pieces, so that an edit compiles only the piece that it is in.
const rulesPerChunk = 128

// Rules is the texts of a sheet's rules, which script can edit. The zero value has none.
type Rules struct {
	texts []string
	// sheets is what the texts were last parsed as, and counts how many rules each has.
	sheets []*sheet
	counts []int
	// edited says that they have been since, but for so many at the head and at the tail.
	edited     bool
	head, tail int
}

// Texts lists the rules. The caller must not change the list.
func (r *Rules) Texts() []string { return r.texts }

// Replace puts texts in the place of the rules from start to end.
func (r *Rules) Replace(start, end int, texts ...string) {
	if !r.edited {
		r.edited, r.head, r.tail = true, len(r.texts), len(r.texts)
	}
	r.head, r.tail = min(r.head, start), min(r.tail, len(r.texts)-end)
	r.texts = slices.Replace(r.texts, start, end, texts...)
}

func (r *Rules) parsed() []*sheet {
	if !r.edited {
		return r.sheets
	}
	r.edited = false
	// A sheet that is never edited after its first use is best whole, and a namespace reaches only to the end of its chunk.
	if r.head+r.tail == 0 || declaresNamespace(r.texts) {
		r.sheets, r.counts = []*sheet{sheetOf(strings.Join(r.texts, "\n"))}, []int{len(r.texts)}
		return r.sheets
	}
	first, end, start, stop := r.editedChunks()
	// Rules are added one by one near an end of the sheet. So what lies beyond the edit is cut off,
	// and on its other side only chunks no longer than it go with it: each rule is parsed just a few times.
	// Elsewhere all short chunks beside the edit go with it, so that they do not pile up.
	takeBefore := func(most func() int) {
		for ; first > 0 && r.counts[first-1] <= min(most(), rulesPerChunk-1); first-- {
			start -= r.counts[first-1]
		}
	}
	takeAfter := func(most func() int) {
		for ; end < len(r.counts) && r.counts[end] <= min(most(), rulesPerChunk-1); end++ {
			stop += r.counts[end]
		}
	}
	var cut int
	switch {
	case r.tail < rulesPerChunk:
		cut = len(r.texts) - r.tail
		takeBefore(func() int { return cut - start })
	case r.head < rulesPerChunk:
		cut = r.head
		takeAfter(func() int { return stop - cut })
	default:
		takeBefore(func() int { return rulesPerChunk })
		takeAfter(func() int { return rulesPerChunk })
		cut = start
	}
	var sheets []*sheet
	var counts []int
	for _, part := range [...][]string{r.texts[start:cut], r.texts[cut:stop]} {
		for piece := range slices.Chunk(part, rulesPerChunk) {
			// Most are soon replaced, and would only crowd the cache.
			sheets, counts = append(sheets, newSheet(strings.Join(piece, "\n"))), append(counts, len(piece))
		}
	}
	r.sheets, r.counts = slices.Replace(r.sheets, first, end, sheets...), slices.Replace(r.counts, first, end, counts...)
	return r.sheets
}

// editedChunks gives the chunks that edits have touched, and the rules that they now hold.
func (r *Rules) editedChunks() (first, end, start, stop int) {
	end, stop = len(r.counts), len(r.texts)
	for ; first < end && start+r.counts[first] <= r.head; first++ {
		start += r.counts[first]
	}
	for ; first < end && stop-r.counts[end-1] >= len(r.texts)-r.tail; end-- {
		stop -= r.counts[end-1]
	}
	return first, end, start, stop
}

func declaresNamespace(rules []string) bool {
	for _, rule := range rules {
		if !strings.HasPrefix(rule, "@namespace") && !strings.HasSuffix(rule, ";") {
			break
		}
		if strings.HasPrefix(rule, "@namespace") {
			return true
		}
	}
	return false
}
