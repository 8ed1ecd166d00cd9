package adapters

import (
	"bytes"
	"encoding/json"
	"fmt"
	"strings"
	"time"
	"unicode/utf8"
)

// parser reads one engine's output, and tells the stream what it finds.
type parser interface {
	// line reads a JSON object, and says whether it was of a known form. To keep a value, clone it.
	line(s *Stream, line value) bool
}

// finisher is a parser with something to add once the engine has exited.
type finisher interface {
	finish(s *Stream, exitCode int)
}

// rawCopies is how many of one line's events carry it, so that output stays linear in a line of many blocks.
const rawCopies = 16

// Stream turns one run's lines into events, in order.
type Stream struct {
	engine    string
	parser    parser
	fragments bool
	server    string
	notices   []string
	// state and resumed are for engines that count tokens over a whole conversation.
	state   string
	resumed bool
	// zone is the engine's time zone, or empty for this process's.
	zone string

	// What the line being read brings.
	emit     func(*Event)
	at       time.Time
	scanner  scanner
	line     value
	raw      []byte
	compact  []byte
	rawsLeft int
	// parent is the call that started the sub-agent whose line this is.
	parent string

	event     Event
	sequence  int
	timestamp string
	// pieces are the fragments of the message in progress.
	pieces  []byte
	calls   map[string]openCall
	outcome Outcome
	// closed says that the engine's closing event came, and reported success.
	closed bool
}

func newStream(l *launcher, p parser) *Stream {
	s := &Stream{
		engine: l.engine, parser: p, fragments: l.Fragments, notices: l.notices,
		state: l.State, resumed: l.resumes(), zone: l.getenv("TZ"), calls: map[string]openCall{},
	}
	if l.Server != nil {
		s.server = l.Server.Name
	}
	return s
}

// Line reads one line of the engine's output, without its newline. It keeps
// neither the line nor the events, which may share its bytes until emit returns.
func (s *Stream) Line(line []byte, at time.Time, emit func(*Event)) {
	s.begin(at, emit)
	if len(bytes.TrimSpace(line)) == 0 {
		return
	}
	parsed := s.scanner.parse(string(line))
	if !parsed.starts('{') {
		s.send(Event{Kind: Status, Content: showBytes(bytes.TrimSuffix(line, []byte("\r"))), Metadata: object{"unparsed": true}})
		return
	}
	if s.read(parsed); !parsed[0].spaced && parsed[0].json == string(line) {
		s.raw = line
	}
	if !s.parser.line(s, parsed) {
		s.unknown()
	}
	s.read(nil)
}

// read makes a line the source of the events that follow.
func (s *Stream) read(line value) { s.line, s.raw, s.rawsLeft = line, nil, rawCopies }

// End gives the last events, once the engine has exited with this code and this tail of its standard error.
func (s *Stream) End(exitCode int, stderr string, at time.Time, emit func(*Event)) Outcome {
	s.begin(at, emit)
	s.endMessage(object{"incomplete": true})
	if f, ok := s.parser.(finisher); ok {
		f.finish(s, exitCode)
		s.read(nil)
	}
	if s.outcome.Failure == nil && (!s.closed || exitCode != 0) {
		s.failAtExit(exitCode, stderr)
	}
	if id := s.outcome.ContinuationID; id != "" {
		s.send(Event{Kind: Continuation, ContinuationID: id})
	}
	return s.outcome
}

func (s *Stream) begin(at time.Time, emit func(*Event)) {
	if s.timestamp == "" || at.Unix() != s.at.Unix() {
		s.timestamp = at.UTC().Format("2006-01-02T15:04:05+00:00")
	}
	s.at, s.emit, s.parent = at, emit, ""
	for _, notice := range s.notices {
		s.status(notice)
	}
	s.notices = nil
}

// send numbers an event and emits it, with the line being read unless it has a Raw of its own.
func (s *Stream) send(e Event) {
	e.Engine, e.Sequence, e.Timestamp = s.engine, s.sequence, s.timestamp
	if e.Raw == nil && s.line != nil && s.rawsLeft > 0 {
		if len(s.raw) == 0 {
			s.compact = s.line.appendJSON(s.compact[:0])
			s.raw = s.compact
		}
		e.Raw = s.raw
		s.rawsLeft--
	}
	if len(e.Raw) == 0 {
		e.Raw = json.RawMessage("{}")
	}
	if s.parent != "" {
		e.note("parent_tool_call_id", s.parent)
	}
	s.sequence++
	s.event = e
	s.emit(&s.event)
}

func (e *Event) note(key string, fact any) {
	if e.Metadata == nil {
		e.Metadata = object{}
	}
	e.Metadata[key] = fact
}

// session records the id that continues this conversation.
func (s *Stream) session(id value) {
	if text := id.text(); text != "" {
		s.outcome.ContinuationID = text
	}
}

func (s *Stream) status(text string) { s.send(Event{Kind: Status, Content: text}) }

func (s *Stream) unknown() {
	e := Event{Kind: Status, Metadata: object{"unknown": true}}
	if s.rawsLeft > 0 {
		e.Content = s.line.json()
	}
	s.send(e)
}

// succeed records the closing event of a run that went well, whatever it recovered from on the way.
func (s *Stream) succeed() { s.closed, s.outcome.Failure = true, nil }

// showBytes gives a line as text, with each byte that is not UTF-8 written as \xNN.
func showBytes(line []byte) string {
	if utf8.Valid(line) {
		return string(line)
	}
	var text strings.Builder
	for len(line) > 0 {
		r, size := utf8.DecodeRune(line)
		if r == utf8.RuneError && size == 1 {
			fmt.Fprintf(&text, `\x%02x`, line[0])
		} else {
			text.WriteRune(r)
		}
		line = line[size:]
	}
	return text.String()
}
