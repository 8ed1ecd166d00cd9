package journal

import (
	"bytes"

	"github.com/hesod/hesod/cassette"
)

// Part says how much of a body a wake brought. The zero value is all that is left.
type Part struct {
	// More says that the body goes on. The part is then Lines whole lines and
	// Bytes more bytes, so that a stand-in of another length than its secret
	// moves no later event or message to another wake.
	More  bool `json:"more,omitempty"`
	Lines int  `json:"lines,omitempty"`
	Bytes int  `json:"bytes,omitempty"`
	// Broken says why the body broke off here.
	Broken *cassette.Failure `json:"broken,omitempty"`
}

// Measure describes a part.
func Measure(part cassette.Part) Part {
	if !part.More {
		return Part{Broken: part.Broken}
	}
	return Part{More: true, Lines: bytes.Count(part.Body, []byte("\n")), Bytes: len(part.Body) - bytes.LastIndexByte(part.Body, '\n') - 1}
}

// Cut takes the part off the start of a body, which may be shorter.
func (p Part) Cut(body []byte) (part cassette.Part, rest []byte) {
	if !p.More {
		return cassette.Part{Body: body, Broken: p.Broken}, nil
	}
	rest = body
	for line := 0; line < p.Lines && len(rest) > 0; line++ {
		_, rest, _ = bytes.Cut(rest, []byte("\n"))
	}
	rest = rest[min(max(p.Bytes, 0), len(rest)):]
	return cassette.Part{Body: body[:len(body)-len(rest)], More: true}, rest
}
