package secrets

import (
	"bytes"
	"strings"

	"github.com/hesod/hesod/cassette"
	"github.com/hesod/hesod/engine/eventstream"
	"github.com/hesod/hesod/internal/scrub"
	"github.com/hesod/hesod/internal/wsmessage"
	"github.com/hesod/hesod/session/journal"
)

// collectAnswer notes an answer or a part of one. Parts are searched once they are joined, since a secret may span two.
func (s *Stamp) collectAnswer(e *exchange, woke *journal.Woke) {
	if e.answer != nil {
		e.parts = append(e.parts, woke.Answer.Body)
		return
	}
	e.answer, e.inParts, e.parts = new(woke.Answer), woke.More, [][]byte{woke.Answer.Body}
	if e.inParts {
		s.collectMessage(e.answer.Headers, nil, scrub.Received)
	} else {
		s.collectMessage(e.answer.Headers, e.answer.Body, scrub.Received)
	}
}

// collectStream searches a body that came in parts, and each message, event or line of JSON in any body.
func (s *Stamp) collectStream(e *exchange) {
	if e.answer == nil {
		return
	}
	e.answer.Body, e.parts = cassette.Join(e.parts), nil
	kind, body := header(e.answer.Headers, "content-type"), e.answer.Body
	if e.inParts {
		s.table.CollectBody(kind, body, scrub.Received)
	}
	switch {
	case e.Socket:
		for m := range wsmessage.All(body) {
			s.table.CollectBody("", m.Data, scrub.Received)
			s.collectWrapped(m.Data, scrub.Received)
		}
	case strings.HasPrefix(kind, eventstream.MIME):
		for _, event := range new(eventstream.Parser).Feed(body) {
			s.table.Collect([]scrub.Field{{Name: event.Type, Value: event.Data}}, scrub.Received)
		}
	case strings.Contains(kind, "ndjson"), strings.Contains(kind, "jsonl"):
		for line := range bytes.Lines(body) {
			s.table.CollectBody("", line, scrub.Received)
		}
	}
}

// collectWrapped searches the JSON behind a prefix, as in Socket.IO's `40{"token": "…"}`, and headers, as in STOMP's frames.
func (s *Stamp) collectWrapped(message []byte, source scrub.Source) {
	start := bytes.IndexAny(message, "[{")
	if start > 0 {
		s.table.CollectBody("", message[start:], source)
	}
	if start >= 0 {
		message = message[:start]
	}
	for line := range bytes.Lines(message) {
		if name, value, found := strings.Cut(string(line), ":"); found {
			s.table.Collect([]scrub.Field{{Name: name, Value: strings.TrimSpace(value)}}, source)
		}
	}
}
