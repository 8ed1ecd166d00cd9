package syntax

import (
	"slices"
	"strings"
)

// edit puts text in place of a part of the source.
type edit struct {
	start, end int
	text       string
}

// edited applies the edits, keeping every line and, where the text fits, every column.
func edited(source string, edits []edit) string {
	if len(edits) == 0 {
		return source
	}
	slices.SortFunc(edits, func(a, b edit) int { return a.start - b.start })
	var out strings.Builder
	out.Grow(len(source))
	done := 0
	for _, e := range edits {
		out.WriteString(source[done:e.start])
		out.WriteString(e.text)
		old := source[e.start:e.end]
		padding := len(old) - len(e.text)
		if last := strings.LastIndexByte(old, '\n'); last >= 0 {
			out.WriteString(strings.Repeat("\n", strings.Count(old, "\n")))
			padding = len(old) - last - 1
		}
		out.WriteString(strings.Repeat(" ", max(padding, 0)))
		done = e.end
	}
	out.WriteString(source[done:])
	return out.String()
}
