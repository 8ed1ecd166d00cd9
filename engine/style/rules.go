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
	var sheets []*sheet
	var counts []int
	for piece := range slices.Chunk(r.texts[start:stop], rulesPerChunk) {
		sheets, counts = append(sheets, sheetOf(strings.Join(piece, "\n"))), append(counts, len(piece))
	}
	r.sheets, r.counts = slices.Replace(r.sheets, first, end, sheets...), slices.Replace(r.counts, first, end, counts...)
	return r.sheets
}

// editedChunks gives the chunks to parse again, and the rules that they now hold.
func (r *Rules) editedChunks() (first, end, start, stop int) {
	end, stop = len(r.counts), len(r.texts)
	for ; first < end && start+r.counts[first] <= r.head; first++ {
		start += r.counts[first]
	}
	for ; first < end && stop-r.counts[end-1] >= max(start, len(r.texts)-r.tail); end-- {
		stop -= r.counts[end-1]
	}
	// Short chunks beside the edit go with it, so that they do not pile up. At either end of the sheet, where
	// rules are added one by one, only those no longer than it do, so that each rule is parsed just a few times.
	atAnEnd := first == 0 || end == len(r.counts)
	joins := func(count int) bool { return count < rulesPerChunk && (!atAnEnd || count <= stop-start) }
	for ; first > 0 && joins(r.counts[first-1]); first-- {
		start -= r.counts[first-1]
	}
	for ; end < len(r.counts) && joins(r.counts[end]); end++ {
		stop += r.counts[end]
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
