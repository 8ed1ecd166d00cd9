package plat

import (
	"io"
	"os"

	"github.com/rogpeppe/go-internal/renameio"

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
	// Renaming onto a device or a pipe would remove it.
	if info, err := os.Stat(path); err == nil && !info.Mode().IsRegular() {
		return fault.Input(receipts.Unwritable, "cannot write the plat to %s: it is not a regular file", path)
	}
	if err := renameio.WriteFile(path, p.indented()); err != nil {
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
			end := i + receipts.StringLength(canonical[i:])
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
