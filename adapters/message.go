package adapters

import "encoding/json"

// reasoning reports what the model thought, which is not part of its answer.
func (s *Stream) reasoning(text string) {
	if text != "" {
		s.send(Event{Kind: Status, Role: "assistant", Content: text, Metadata: object{"reasoning": true}})
	}
}

// message reports a whole message, which takes the place of its fragments.
func (s *Stream) message(text string) {
	s.say(Event{Content: text})
}

func (s *Stream) say(e Event) {
	if e.Content == "" {
		return
	}
	if s.parent == "" {
		s.outcome.Text, s.pieces = e.Content, s.pieces[:0]
	}
	e.Kind, e.Role = Message, "assistant"
	s.send(e)
}

// fragment adds a piece to the message in progress.
func (s *Stream) fragment(piece value) {
	text := piece.text()
	if s.parent == "" {
		s.pieces = append(s.pieces, text...)
	}
	if s.fragments && len(text) > 0 {
		s.send(Event{Kind: Message, Role: "assistant", Content: text, Fragment: true})
	}
}

// endMessage reports the fragments so far as one message. No one line holds it, so it has no Raw.
func (s *Stream) endMessage(metadata object) {
	if len(s.pieces) > 0 {
		s.say(Event{Content: string(s.pieces), Raw: json.RawMessage{}, Metadata: metadata})
	}
}

// abandonMessage sets aside the fragments of a reply that the engine is asking for again.
func (s *Stream) abandonMessage() {
	if len(s.pieces) > 0 && s.parent == "" {
		s.send(Event{Kind: Status, Content: string(s.pieces), Raw: json.RawMessage{}, Metadata: object{"abandoned": true}})
		s.pieces = s.pieces[:0]
	}
}
