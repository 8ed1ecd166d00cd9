package receipts

import (
	"io"
	"maps"
	"runtime"
	"slices"
)

// Pieces are a canonical value, cut between tokens. They share the memory of
// what they were made from, so a large document is nested and written without a copy.
type Pieces [][]byte

// MarshalJSON joins the pieces.
func (p Pieces) MarshalJSON() ([]byte, error) { return p.Join(nil), nil }

// longestCopy is how much is copied at once. Nothing can interrupt a copy, and a collection stops all else until it has ended.
const longestCopy = 256 << 10

// Join gives the pieces as one, in room if that is large enough and else in new memory.
func (p Pieces) Join(room []byte) []byte {
	size := 0
	for _, piece := range p {
		size += len(piece)
	}
	joined := room[:0]
	if cap(room) < size {
		Reclaim(size)
		joined = make([]byte, 0, size)
	}
	for _, piece := range p {
		for chunk := range slices.Chunk(piece, longestCopy) {
			if joined = append(joined, chunk...); len(chunk) == longestCopy {
				runtime.Gosched()
			}
		}
	}
	return joined
}

// WriteTo writes the pieces as they are.
func (p Pieces) WriteTo(w io.Writer) (written int64, err error) {
	for _, piece := range p {
		n, err := w.Write(piece)
		written += int64(n)
		if err != nil {
			return written, err
		}
	}
	return written, nil
}

// Pieces gives the canonical form of o without the named members.
func (o Object) Pieces(without ...string) Pieces { return o.pieces("", nil, without) }

// Around gives the canonical form of o, with value as the member key.
func (o Object) Around(key string, value Pieces) Pieces {
	holder := Object{key: nil}
	maps.Copy(holder, o)
	return holder.pieces("", map[string]Pieces{key: value}, nil)
}

func (o Object) pieces(prefix string, nested map[string]Pieces, without []string) Pieces {
	pieces := Pieces{[]byte(prefix + "{")}
	for i, key := range o.Keys(without...) {
		var label []byte
		if i > 0 {
			label = append(label, ',')
		}
		pieces = append(pieces, append(appendQuoted(label, key), ':'))
		if nested[key] != nil {
			pieces = append(pieces, nested[key]...)
		} else {
			pieces = append(pieces, o[key])
		}
	}
	return append(pieces, []byte("}"))
}
