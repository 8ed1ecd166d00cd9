package text

import "strings"

// output is text with separators in it that can still be withdrawn or filled in.
type output struct {
	text []byte
	gaps []gap
}

// gap is a separator at an offset in the text: a character, a number of line breaks, or as yet nothing.
type gap struct {
	offset int
	char   byte
	breaks uint8
	// edge, for [Pieces], counts from 1 the element that starts here, or is -1 where one ends.
	edge int32
}

// gapID counts gaps from 1; 0 is none.
type gapID int

// write doubles the room when it must. Left to append, a long text would be copied five times over.
func (o *output) write(text string) {
	if len(text) > cap(o.text)-len(o.text) {
		o.text = append(make([]byte, 0, 2*cap(o.text)+len(text)), o.text...)
	}
	o.text = append(o.text, text...)
}

func (o *output) addGap(char byte) gapID {
	o.gaps = append(o.gaps, gap{offset: len(o.text), char: char})
	return gapID(len(o.gaps))
}

func (o *output) setGap(id gapID, char byte) {
	if id != 0 {
		o.gaps[id-1].char = char
	}
}

// requireBreaks asks for line breaks here. Neighboring requests merge, and those at either end are dropped.
func (o *output) requireBreaks(count uint8) {
	switch last := len(o.gaps) - 1; {
	case count == 0:
	case last >= 0 && o.gaps[last].offset == len(o.text) && o.gaps[last].breaks > 0:
		o.gaps[last].breaks = max(o.gaps[last].breaks, count)
	default:
		o.gaps = append(o.gaps, gap{offset: len(o.text), breaks: count})
	}
}

func (o *output) String() string {
	var out strings.Builder
	out.Grow(len(o.text) + 2*len(o.gaps))
	var breaks uint8
	write := func(text []byte) {
		if len(text) == 0 {
			return
		}
		if out.Len() > 0 {
			out.WriteString("\n\n"[:breaks])
		}
		breaks = 0
		out.Write(text)
	}
	offset := 0
	for _, g := range o.gaps {
		write(o.text[offset:g.offset])
		offset, breaks = g.offset, max(breaks, g.breaks)
		if g.char != 0 {
			write([]byte{g.char})
		}
	}
	write(o.text[offset:])
	return out.String()
}
