package text

import (
	"strings"

	"github.com/hesod/hesod/engine/style"
)

// line is the state of the line being written.
type line struct {
	// open says that the line ends in something that a space may follow.
	open bool
	// space is the space that the line ends in, which goes if nothing follows it.
	space gapID
	// cell and row are the gaps after the last of each, which are filled if another follows.
	cell, row gapID
}

// content notes that something other than white space was put on the line.
func (w *walker) content() { w.line = line{open: true} }

func (w *walker) endLine() {
	w.setGap(w.line.space, 0)
	w.line = line{}
}

func (w *walker) forceBreak(visible bool) {
	w.endLine()
	if visible {
		w.text = append(w.text, '\n')
	}
}

func (w *walker) collapsibleSpace(visible bool) {
	if w.line.open {
		w.line = line{}
		if visible {
			w.line.space = w.addGap(' ')
		}
	}
}

func (w *walker) writeText(data string, box *style.Box) {
	visible := box.Visibility == "visible"
	data = w.transform(data, box)
	switch box.WhiteSpaceCollapse {
	case "collapse":
		w.writeCollapsed(data, visible)
	case "preserve-breaks":
		for part := range strings.Lines(data) {
			w.writeCollapsed(part, visible)
			if strings.HasSuffix(part, "\n") {
				w.forceBreak(visible)
			}
		}
	default:
		w.writePreserved(data, visible)
	}
}

func (w *walker) writePreserved(data string, visible bool) {
	if data == "" {
		return
	}
	if visible {
		w.write(data)
	}
	w.line = line{open: !strings.HasSuffix(data, "\n")}
}

func isCollapsible(c byte) bool { return c <= ' ' && (c == ' ' || c == '\n' || c == '\t' || c == '\r') }

const zeroWidthSpace = "\u200b"

func (w *walker) writeCollapsed(data string, visible bool) {
	for i := 0; i < len(data); {
		start := i
		for i < len(data) && isCollapsible(data[i]) {
			i++
		}
		if i > start && !isVanishingBreak(data[:start], data[start:i], data[i:]) {
			w.collapsibleSpace(visible)
		}
		start, i = i, endOfRun(data, i)
		if i > start {
			w.content()
			if visible {
				w.write(data[start:i])
			}
		}
	}
}

// endOfRun finds the end of the words, one space apart, that start at i. They can be copied as they are.
func endOfRun(data string, i int) int {
	for ; i < len(data); i++ {
		if isCollapsible(data[i]) && (data[i] != ' ' || i+1 == len(data) || isCollapsible(data[i+1])) {
			break
		}
	}
	return i
}

// isVanishingBreak reports whether space is a line break in the source beside a zero-width space, which replaces it.
func isVanishingBreak(before, space, after string) bool {
	return (strings.HasSuffix(before, zeroWidthSpace) || strings.HasPrefix(after, zeroWidthSpace)) && strings.Contains(space, "\n")
}
