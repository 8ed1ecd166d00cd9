package transcript

import (
	"bytes"
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"github.com/hesod/hesod/adapters"
	"github.com/hesod/hesod/internal/fault"
	"github.com/hesod/hesod/internal/rawjson"
	"github.com/hesod/hesod/plat"
	"github.com/hesod/hesod/receipts"
	"github.com/hesod/hesod/rpc/mcp"
	"github.com/hesod/hesod/session/pages"
	"github.com/hesod/hesod/session/secrets"
)

// Tally counts the results of browser tools in a transcript.
type Tally struct {
	// Confirmed are what their steps gave, and Refused are errors that no page had a part in.
	Results, Confirmed, Refused int
}

// Confirm holds a plat's transcript against its steps, and brings the transcript's
// entries in the plat's unconfirmed list up to date. The tally is nil if the plat has no transcript.
func Confirm(p *plat.Plat) (*Tally, error) {
	c := &confirmation{claimed: map[int]bool{}}
	if !p.Has(Key) {
		return nil, nil
	}
	brief := plat.New()
	brief.Share(p, "steps", secrets.UnconfirmedKey)
	brief.SetPieces(Key, aboutBrowser(p.Raw(Key)))
	for key, into := range map[string]any{Key: &c.Transcript, "steps": &c.steps, secrets.UnconfirmedKey: &c.unconfirmed} {
		if _, err := brief.Get(key, into); err != nil {
			return nil, err
		}
	}
	if slices.Contains(c.Events, nil) {
		return nil, fault.Input(receipts.Malformed, "the plat's `%s` is malformed: an event is null", Key)
	}
	c.unconfirmed = slices.DeleteFunc(c.unconfirmed, func(u secrets.Unconfirmed) bool { return strings.HasPrefix(u.Path, Key+".") })
	for i, call := range c.calls() {
		c.checkCall(i, call)
	}
	for i, e := range c.Events {
		if e.Kind != adapters.ToolResult || browserTool(e) == "" {
			continue
		}
		if c.Results++; !c.claimed[i] {
			c.note("the browser answered no such call", "events[%d]", i)
		}
	}
	if p.Delete(secrets.UnconfirmedKey); len(c.unconfirmed) == 0 {
		return &c.Tally, nil
	}
	return &c.Tally, p.Set(secrets.UnconfirmedKey, c.unconfirmed)
}

// aboutBrowser gives a transcript without its text, in which each event that cannot be about a browser tool is empty.
// That is most of one, and decoding it would be most of a replay.
func aboutBrowser(transcript []byte) receipts.Pieces {
	members := receipts.Members(transcript)
	// encoding/json would merge a member whose key differs only in case into the events.
	twin := slices.ContainsFunc(members.Keys("events"), func(key string) bool { return strings.EqualFold(key, "events") })
	if twin || !bytes.HasPrefix(members["events"], []byte("[{")) {
		return receipts.Pieces{transcript}
	}
	delete(members, "text")
	var events []byte
	for event := range rawjson.Elements(members["events"]) {
		// Canonical JSON has one spelling of the server's name.
		if event[0] == '{' && !bytes.Contains(event, []byte(`"`+mcp.Name+`"`)) {
			event = []byte("{}")
		}
		events = append(append(events, ','), event...)
	}
	events[0] = '['
	return members.Around("events", receipts.Pieces{events, []byte("]")})
}

type confirmation struct {
	Transcript
	Tally
	steps       []plat.Step
	unconfirmed []secrets.Unconfirmed
	// claimed holds the events that a call has accounted for, and nextStep is past the steps that one has.
	claimed  map[int]bool
	nextStep int
}

func (c *confirmation) note(note, path string, index int) {
	c.unconfirmed = append(c.unconfirmed, secrets.Unconfirmed{Path: Key + "." + fmt.Sprintf(path, index), Note: note})
}

// claim gives the event at an index, if it is a browser tool's of this kind that no other call has.
func (c *confirmation) claim(index *int, kind adapters.Kind) *adapters.Event {
	if index == nil || *index < 0 || *index >= len(c.Events) || c.claimed[*index] {
		return nil
	}
	e := c.Events[*index]
	if e.Kind != kind || browserTool(e) == "" {
		return nil
	}
	c.claimed[*index] = true
	return e
}

func (c *confirmation) checkCall(index int, call Call) {
	asked, result := c.claim(call.CallEvent, adapters.ToolCall), c.claim(call.ResultEvent, adapters.ToolResult)
	switch {
	case asked == nil || result == nil || result.ToolOutput == nil || asked.ToolCallID != result.ToolCallID:
		c.note("the engine did not report this call and its result", "browser.calls[%d]", index)
	case call.Step == nil && mcp.IsError(*result.ToolOutput):
		c.Refused++
	case call.Step == nil || *call.Step < c.nextStep || *call.Step >= len(c.steps):
		c.note("no step of its own gave this result", "events[%d].tool_output", *call.ResultEvent)
	default:
		step := c.steps[*call.Step]
		if c.nextStep = *call.Step + 1; browserTool(asked) != step.Verb || !sameArguments(json.RawMessage(asked.ToolInput), step.Action.JSON) {
			c.note("its step did something else", "events[%d].tool_input", *call.CallEvent)
		} else if !sameText(*result.ToolOutput, mcp.Text(step)) {
			c.note("the page gave something else", "events[%d].tool_output", *call.ResultEvent)
		} else {
			c.Confirmed++
		}
	}
}

// sameText allows for the engines that trim a result.
func sameText(a, b string) bool { return strings.TrimSpace(a) == strings.TrimSpace(b) }

// sameArguments reports whether a step did what a tool was asked. It reads the
// arguments as the tool did, so that spellings of one value are equal.
func sameArguments(arguments, action json.RawMessage) bool {
	if !isObject(arguments) {
		return false
	}
	masked := func(key string) bool {
		return slices.Contains(typingKeys, key) && string(rawjson.Get(arguments, key)) == `"`+pages.Mask+`"`
	}
	v := pages.Find(rawjson.GetText(action, "verb"))
	if v == nil {
		return false
	}
	params, err := v.Decode(rawjson.Filter(arguments, func(key string) bool { return !masked(key) || key == "value" || key == "key" }))
	if err != nil {
		return false
	}
	understood, _ := rawjson.Marshal(params) // it came from JSON
	for key := range rawjson.Members(arguments) {
		if name := string(key); !masked(name) && !sameArgument(rawjson.Get(understood, name), rawjson.Get(action, name)) {
			return false
		}
	}
	return true
}

func sameArgument(a, b json.RawMessage) bool {
	canonical := func(value json.RawMessage) []byte {
		text, _ := receipts.Canonicalize(slices.Concat([]byte("["), value, []byte("]"))) // nil if it has no such form
		return text
	}
	return bytes.Equal(canonical(a), canonical(b))
}
