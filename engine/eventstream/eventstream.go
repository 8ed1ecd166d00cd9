// Package eventstream parses text/event-stream, the format of server-sent events.
//
// A [Parser] takes one response in parts, which may be cut anywhere. An event
// that the response does not finish with an empty line is never given.
package eventstream

import (
	"bytes"
	"cmp"
	"math"
	"strconv"
	"strings"

	"golang.org/x/text/encoding/unicode"
)

// MIME is the format's type.
const MIME = "text/event-stream"

// Event is one event, and ID the last event ID as of then.
type Event struct{ Type, Data, ID string }

// Parser holds what a stream has said so far. Its zero value is ready.
type Parser struct {
	// LastID is the last event ID, and Retry the reconnection time in milliseconds.
	LastID string
	Retry  int64

	line           []byte
	begun, afterCR bool
	kind, id       string
	data           []byte
}

// Restart readies the parser for the response to a reconnection.
func (p *Parser) Restart() { *p = Parser{LastID: p.LastID, Retry: p.Retry, id: p.LastID} }

// Feed gives the events that the next part finishes.
func (p *Parser) Feed(part []byte) (events []Event) {
	for len(part) > 0 {
		if p.afterCR {
			p.afterCR, part = false, bytes.TrimPrefix(part, []byte("\n"))
		}
		end := bytes.IndexAny(part, "\r\n")
		if end < 0 {
			p.line = append(p.line, part...)
			break
		}
		line, _ := unicode.UTF8.NewDecoder().Bytes(append(p.line, part[:end]...)) // it replaces what is not valid
		if !p.begun {
			line = bytes.TrimPrefix(line, []byte("\ufeff"))
		}
		p.line, p.begun, p.afterCR, part = p.line[:0], true, part[end] == '\r', part[end+1:]
		if len(line) > 0 {
			name, value, _ := strings.Cut(string(line), ":")
			p.field(name, strings.TrimPrefix(value, " "))
			continue
		}
		if len(p.data) > 0 {
			events = append(events, Event{cmp.Or(p.kind, "message"), string(p.data[:len(p.data)-1]), p.id})
		}
		p.LastID, p.kind, p.data = p.id, "", p.data[:0]
	}
	return events
}

func (p *Parser) field(name, value string) {
	switch {
	case name == "event":
		p.kind = value
	case name == "data":
		p.data = append(append(p.data, value...), '\n')
	case name == "id" && !strings.Contains(value, "\x00"):
		p.id = value
	case name == "retry" && value != "" && strings.Trim(value, "0123456789") == "":
		retry, _ := strconv.ParseInt(value, 10, 64) // too many digits give the largest
		p.Retry = min(retry, math.MaxInt32)
	}
}
