package style

import (
	"iter"
	"slices"
	"strings"

	"github.com/hesod/hesod/internal/deque"
)

// rulesPerChunk cuts an edited sheet into pieces, so that an edit compiles only the piece that it is in.
const rulesPerChunk = 128

// Rules is the texts of a sheet's rules, which script can edit. The zero value has none.
type Rules struct {
	list deque.List[Rule]
	// groups counts the rules that have an Inner.
	groups int
	// chunks is what the rules were last parsed as; each says how many it has.
	chunks runs[int, *sheet]
	// opening is what they were parsed after: the start of each rule that they are inside.
	opening string
	// edits are those since, and parsedLen how many rules there were then.
	edits
	parsedLen int
}

// Rule is the text of a rule. With Inner, it is only the head of one, such as @media,
// that means the same if it is cut into several with some of those rules each.
type Rule struct {
	Text  string
	Inner *Rules
}

// Len counts the rules.
func (r *Rules) Len() int { return r.list.Len() }

// WantsCutting reports whether the list is better the Inner of a rule than part of its text.
func (r *Rules) WantsCutting() bool { return r.Len() > rulesPerChunk || r.groups > 0 }

// String joins the rules.
func (r *Rules) String() string { return joinRules(r.list.Items(), "") }

func joinRules(rules []Rule, separator string) string {
	texts := make([]string, len(rules))
	for i, rule := range rules {
		if texts[i] = rule.Text; rule.Inner != nil {
			texts[i] += " {" + rule.Inner.String() + "}"
		}
	}
	return strings.Join(texts, separator)
}

// Replace puts rules in the place of those from start to end. Call it for a rule whose Inner has been edited, too.
func (r *Rules) Replace(start, end int, rules ...Rule) {
	r.note(start, r.Len()-end)
	r.groups += countGroups(rules) - countGroups(r.list.Items()[start:end])
	r.list.Replace(start, end, rules...)
}

func isGroup(rule Rule) bool { return rule.Inner != nil }

func countGroups(rules []Rule) (count int) {
	for _, rule := range rules {
		if isGroup(rule) {
			count++
		}
	}
	return count
}

func (r *Rules) parsed() []*sheet { return r.parsedAfter("") }

func (r *Rules) parsedAfter(opening string) []*sheet {
	if opening != r.opening {
		r.opening = opening
		r.note(0, 0)
	}
	if !r.made {
		return r.chunks.items.Items()
	}
	var fresh batch[int, *sheet]
	rules, first, end := r.list.Items(), 0, r.chunks.keys.Len()
	// A sheet that is never edited after its first use is best whole, and a namespace reaches only to the end of its chunk.
	if r.head+r.tail == 0 && r.groups == 0 || opening == "" && declaresNamespace(rules) {
		fresh.items = append(fresh.items, sheetOf(opening+joinRules(rules, "\n")))
		fresh.endRun(len(rules), 0)
	} else {
		var start, cut, stop int
		first, end, start, cut, stop = r.recut()
		r.parse(&fresh, rules[start:cut])
		r.parse(&fresh, rules[cut:stop])
	}
	r.chunks.replace(first, end, fresh)
	r.edits, r.parsedLen = edits{}, len(rules)
	return r.chunks.items.Items()
}

// parse makes chunks of some rules, with each group in one of its own. The end of a text closes all that is open.
func (r *Rules) parse(fresh *batch[int, *sheet], rules []Rule) {
	for len(rules) > 0 {
		before, count := len(fresh.items), min(len(rules), rulesPerChunk)
		if group := slices.IndexFunc(rules[:count], isGroup); group == 0 {
			count, fresh.items = 1, append(fresh.items, rules[0].Inner.parsedAfter(r.opening+rules[0].Text+" {")...)
		} else {
			if group > 0 {
				count = group
			}
			// Most are soon replaced, and would only crowd the cache.
			fresh.items = append(fresh.items, newSheet(r.opening+joinRules(rules[:count], "\n")))
		}
		fresh.endRun(count, before)
		rules = rules[count:]
	}
}

// recut gives the chunks to make again, the rules that they now hold, and a place among those where one must end.
func (r *Rules) recut() (first, end, start, cut, stop int) {
	counts := r.chunks.keys.Items()
	first, end, start, stop = r.editedChunks()
	// Rules are added one by one near an end of the sheet. So what lies beyond the edit is cut off,
	// and on its other side only chunks no longer than it go with it: each rule is parsed just a few times.
	// Elsewhere all short chunks beside the edit go with it, so that they do not pile up.
	takeBefore := func(most func() int) {
		for ; first > 0 && counts[first-1] <= min(most(), rulesPerChunk-1); first-- {
			start -= counts[first-1]
		}
	}
	takeAfter := func(most func() int) {
		for ; end < len(counts) && counts[end] <= min(most(), rulesPerChunk-1); end++ {
			stop += counts[end]
		}
	}
	switch {
	case r.tail < rulesPerChunk:
		cut = r.Len() - r.tail
		takeBefore(func() int { return cut - start })
	case r.head < rulesPerChunk:
		cut = r.head
		takeAfter(func() int { return stop - cut })
	default:
		takeBefore(func() int { return rulesPerChunk })
		takeAfter(func() int { return rulesPerChunk })
		cut = start
	}
	return first, end, start, cut, stop
}

// editedChunks gives the chunks that edits have touched, and the rules that they now hold. It starts from the nearer end.
func (r *Rules) editedChunks() (first, end, start, stop int) {
	counts := r.chunks.keys.Items()
	if r.head <= r.tail {
		first, start = fitting(slices.All(counts), r.head)
		for end, stop = first, start; stop < r.parsedLen-r.tail; end++ {
			stop += counts[end]
		}
		return first, end, start, stop + r.Len() - r.parsedLen
	}
	kept, after := fitting(slices.Backward(counts), r.tail)
	end = len(counts) - kept
	for first, start = end, r.parsedLen-after; start > r.head; first-- {
		start -= counts[first-1]
	}
	return first, end, start, r.Len() - after
}

// fitting gives how many chunks in a row hold no more than most rules, and how many they hold.
func fitting(counts iter.Seq2[int, int], most int) (chunks, rules int) {
	for _, count := range counts {
		if rules+count > most {
			break
		}
		chunks, rules = chunks+1, rules+count
	}
	return chunks, rules
}

func declaresNamespace(rules []Rule) bool {
	for _, rule := range rules {
		if strings.HasPrefix(rule.Text, "@namespace") {
			return true
		}
		if !strings.HasSuffix(rule.Text, ";") {
			break
		}
	}
	return false
}
