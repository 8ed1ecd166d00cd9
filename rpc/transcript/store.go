package transcript

import (
	"encoding/json"
	"fmt"

	"github.com/hesod/hesod/adapters"
	"github.com/hesod/hesod/internal/rawjson"
	"github.com/hesod/hesod/plat"
	"github.com/hesod/hesod/receipts"
)

// eventDepth is how many containers an event lies in: the plat, the transcript and its list.
const eventDepth = 3

// store makes the transcript a plat's member. Events are most of it, and each is encoded and made canonical once.
func (t Transcript) store(p *plat.Plat) error {
	list := make(receipts.Pieces, 0, 2*len(t.Events)+2)
	list = append(list, []byte("["))
	comma, buffer := []byte(","), []byte(nil)
	for i, e := range t.Events {
		buffer = e.AppendJSON(buffer[:0])
		canonical, err := canonicalEvent(e, buffer)
		if err != nil {
			return fmt.Errorf("`%s`: event %d: %w", Key, i, err)
		}
		if i > 0 {
			list = append(list, comma)
		}
		list = append(list, canonical)
	}
	t.Events = nil
	rest, err := receipts.MarshalAt(t, 1)
	if err != nil {
		return fmt.Errorf("`%s`: %w", Key, err)
	}
	p.SetPieces(Key, receipts.Members(rest).Around("events", append(list, []byte("]"))))
	return nil
}

// canonicalEvent keeps as text a line that has no canonical form, such as one with a repeated key.
func canonicalEvent(e *adapters.Event, encoded json.RawMessage) ([]byte, error) {
	if canonical, err := receipts.MarshalAt(encoded, eventDepth); err == nil {
		return canonical, nil
	}
	e.Raw = rawjson.With([]byte("{}"), "text", string(e.Raw))
	return receipts.MarshalAt(json.RawMessage(e.AppendJSON(nil)), eventDepth)
}
