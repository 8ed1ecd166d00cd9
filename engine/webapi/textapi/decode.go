package textapi

import (
	"bytes"
	"errors"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/hesod/hesod/engine/bind"
	"github.com/hesod/hesod/engine/wrapped"
)

const (
	byteOrderMark = "\ufeff"
	replacement   = "\ufffd"
)

// decoder decodes a text that may come in pieces.
type decoder struct {
	wrapped.Value
	name             string
	encoding         encoding.Encoding
	fatal, ignoreBOM bool

	// The rest is the state of one text: its transformer, the bytes of an unfinished character, and whether it has begun.
	transformer transform.Transformer
	pending     []byte
	begun       bool
}

// UTF8 decodes a whole text, without its byte order mark.
func UTF8(data []byte) string {
	text, _ := (&decoder{name: "utf-8", encoding: unicode.UTF8}).decode(data, false) // only a fatal decoder fails
	return text
}

// decode takes the next piece, and more says that it is not the last.
func (d *decoder) decode(input []byte, more bool) (string, error) {
	if len(d.pending) > 0 {
		input = append(d.pending, input...)
	}
	text, used := d.convert(input, !more)
	if !d.begun && !d.ignoreBOM && strings.HasPrefix(d.name, "utf-") {
		d.begun = text != ""
		text = strings.TrimPrefix(text, byteOrderMark)
	}
	failed := d.fatal && d.replaced(input[:used], text)
	d.pending = bytes.Clone(input[used:])
	if !more || failed {
		d.transformer, d.pending, d.begun = nil, nil, false
	}
	if failed {
		return "", bind.TypeError("The encoded data was not valid.")
	}
	return text, nil
}

// convert decodes as much of input as is whole characters, or all of it if it is the last.
func (d *decoder) convert(input []byte, last bool) (text string, used int) {
	if d.name == "utf-8" && utf8.Valid(input) {
		return string(input), len(input)
	}
	if table, ok := d.encoding.(*charmap.Charmap); ok {
		return decodeSingleBytes(table, input), len(input)
	}
	if d.transformer == nil {
		d.transformer = d.encoding.NewDecoder()
	}
	var output strings.Builder
	var piece [4096]byte
	for {
		written, read, err := d.transformer.Transform(piece[:], input[used:], last)
		output.Write(piece[:written])
		used += read
		if !errors.Is(err, transform.ErrShortDst) {
			return output.String(), used
		}
	}
}

// decodeSingleBytes keeps the C1 controls, which x/text's tables replace. Pages read binary data through them.
func decodeSingleBytes(table *charmap.Charmap, input []byte) string {
	var text strings.Builder
	for _, b := range input {
		char := table.DecodeByte(b)
		if char == utf8.RuneError && b < 0xa0 {
			char = rune(b)
		}
		text.WriteRune(char)
	}
	return text.String()
}

// replaced reports whether text has more U+FFFD than input spells, which is the only sign of an error that x/text gives.
func (d *decoder) replaced(input []byte, text string) bool {
	count := strings.Count(text, replacement)
	if count == 0 {
		return false
	}
	spelling, err := d.encoding.NewEncoder().Bytes([]byte(replacement))
	return err != nil || count > bytes.Count(input, spelling)
}
