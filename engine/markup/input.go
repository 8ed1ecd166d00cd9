package markup

import (
	"slices"
	"strings"
)

// input feeds the tokenizer. The unparsed source is the tokenizer's text and
// then a stack of pieces, so that a write never copies what follows it.
type input struct {
	tokenizer
	// pieces has the next piece last.
	pieces []string
	// insertionPoints holds, for each running script, how many pieces lie beyond its reach.
	insertionPoints []int
	// written belongs at the insertion point.
	written strings.Builder
	// stalled says that a long tag or comment is unfinished, and that no ">" has been written since.
	stalled bool
	afterCR bool
	closed  bool
}

// Write inserts text at the insertion point; outside any script that is the end of the input.
func (p *Parser) Write(text string) {
	p.written.WriteString(p.normalize(text))
	p.stalled = p.stalled && !strings.Contains(text, ">")
}

// EnterScript puts the insertion point before the unparsed input.
func (p *Parser) EnterScript() {
	p.settle()
	if p.text != "" {
		p.pieces, p.text = append(p.pieces, p.text), ""
	}
	p.insertionPoints = append(p.insertionPoints, len(p.pieces))
}

// LeaveScript puts the insertion point back where it was before EnterScript.
func (p *Parser) LeaveScript() {
	p.settle()
	p.insertionPoints = p.insertionPoints[:max(len(p.insertionPoints)-1, 0)]
}

// Close ends the input of an open parser. [Parser.Run] then finishes the document.
func (p *Parser) Close() { p.closed = true }

// Rest is the source that has not been parsed yet.
func (p *Parser) Rest() string {
	p.settle()
	rest := append(slices.Clone(p.pieces), p.text)
	slices.Reverse(rest)
	return strings.Join(slices.DeleteFunc(rest, func(piece string) bool { return piece == "" }), "")
}

// normalize makes every line end in "\n", and notes any NUL so that other input is not searched for one.
func (in *input) normalize(text string) string {
	if text == "" {
		return ""
	}
	if in.afterCR {
		text = strings.TrimPrefix(text, "\n")
	}
	in.afterCR = strings.HasSuffix(text, "\r")
	in.hasNUL = in.hasNUL || strings.Contains(text, "\x00")
	if !strings.Contains(text, "\r") {
		return text
	}
	return strings.ReplaceAll(strings.ReplaceAll(text, "\r\n", "\n"), "\r", "\n")
}

// unreachable is the number of pieces after the insertion point.
func (in *input) unreachable() int {
	if len(in.insertionPoints) == 0 {
		return 0
	}
	return in.insertionPoints[len(in.insertionPoints)-1]
}

// settle makes a piece of what has been written.
func (in *input) settle() {
	in.stalled = false
	if in.written.Len() > 0 {
		in.pieces = slices.Insert(in.pieces, in.unreachable(), in.written.String())
		in.written.Reset()
	}
}

// shortToken is a length that costs nothing to copy or to scan again.
const shortToken = 128

// nextToken reads a token, unless the insertion point comes first.
func (in *input) nextToken(toEnd bool) bool {
	for !in.next() {
		in.settle()
		switch last := len(in.pieces) - 1; {
		case last >= in.unreachable():
			piece := in.pieces[last]
			in.pieces = in.pieces[:last]
			// Doubling an unfinished token finishes it without copying the whole piece.
			if take := max(len(in.text), shortToken); in.text != "" && take < len(piece) {
				piece, in.pieces = piece[:take], append(in.pieces, piece[take:])
			}
			in.text += piece
		case toEnd:
			in.final = true
		default:
			in.stalled = len(in.text) > shortToken && in.text[0] == '<'
			return false
		}
	}
	return true
}
