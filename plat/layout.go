package plat

import (
	"bytes"
	"io"

	"github.com/hesod/hesod/internal/fault"
	"github.com/hesod/hesod/receipts"
)

// WriteTo writes the plat in the layout of Indent.
func (p *Plat) WriteTo(w io.Writer) (int64, error) {
	n, err := w.Write(p.indented())
	return int64(n), err
}

// WriteFile replaces path, all at once, with a file that only its owner can read.
func (p *Plat) WriteFile(path string) error {
	if err := receipts.ReplaceFile(path, p.indented()); err != nil {
		return fault.New(receipts.Unwritable, "cannot write the plat to %s: %v", path, err)
	}
	return nil
}

func (p *Plat) indented() []byte { return Indent(p.members.Canonical("")) }

// Indent lays out canonical JSON as plats are on disk: two spaces a level, and
// a final newline. It gives what json.Indent gives, but passes over strings at
// the speed of a copy.
func Indent(canonical []byte) []byte {
	out := make([]byte, 0, len(canonical)+len(canonical)/4)
	depth := 0
	for i := 0; i < len(canonical); i++ {
		switch b := canonical[i]; b {
		case '"':
			end := i + stringLength(canonical[i:])
			out, i = append(out, canonical[i:end]...), end-1
		case '{', '[':
			depth++
			if out = append(out, b); i+1 < len(canonical) && !isEmptyPair(b, canonical[i+1]) {
				out = appendLineBreak(out, depth)
			}
		case '}', ']':
			if depth--; i > 0 && !isEmptyPair(canonical[i-1], b) {
				out = appendLineBreak(out, depth)
			}
			out = append(out, b)
		case ',':
			out = appendLineBreak(append(out, b), depth)
		case ':':
			out = append(out, ": "...)
		default:
			out = append(out, b)
		}
	}
	return append(out, '\n')
}

// stringLength measures the JSON string that data starts with, quotes included.
func stringLength(data []byte) int {
	for end := 1; ; {
		text, _, closed := bytes.Cut(data[end:], []byte{'"'})
		if !closed {
			return len(data)
		}
		end += len(text) + 1
		if backslashes := len(text) - len(bytes.TrimRight(text, `\`)); backslashes%2 == 0 {
			return end
		}
	}
}

func isEmptyPair(first, second byte) bool {
	return first == '{' && second == '}' || first == '[' && second == ']'
}

func appendLineBreak(out []byte, depth int) []byte {
	out = append(out, '\n')
	for range depth {
		out = append(out, "  "...)
	}
	return out
}
