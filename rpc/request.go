package rpc

import (
	"bytes"
	"context"
	"encoding/json"
	"unicode/utf8"

	"github.com/sourcegraph/jsonrpc2"

	"github.com/hesod/hesod/internal/fault"
	"github.com/hesod/hesod/internal/rawjson"
)

// maxBatch bounds what one message can cost: two bytes of a batch earn an
// error a hundred times their size.
const maxBatch = 10_000

var null = json.RawMessage("null")

// message is one frame of input: a call, or a batch that is answered as one.
type message struct {
	calls []*call
	batch bool
	// unfinished and cost are guarded by the connection's ledger.
	unfinished int
	cost       int
}

// call is one request, from its arrival to its reply.
type call struct {
	// replied is made for a call that has a listener, and closed once its reply is sent.
	replied chan struct{}

	message *message
	// id is as the client spelled it, and nil for a notification.
	id json.RawMessage
	// method is a JSON string.
	method, params json.RawMessage
	// refusal says why this is not a request at all.
	refusal *fault.Error

	ticket uint64
	cancel context.CancelFunc
	reply  *jsonrpc2.Response
}

func parseMessage(text []byte) *message {
	switch {
	case !utf8.Valid(text):
		return refusedMessage(fault.Input(codeParse, "the message is not UTF-8"))
	case !json.Valid(text):
		return refusedMessage(syntaxFault(text))
	case rawjson.KindOf(text) != rawjson.Array:
		return newMessage(false, parseCall(text))
	}
	var calls []*call
	for member := range rawjson.Elements(text) {
		if len(calls) == maxBatch {
			return refusedMessage(fault.Input(codeTooLarge, "a batch may hold at most %d calls", maxBatch))
		}
		calls = append(calls, parseCall(member))
	}
	if len(calls) == 0 {
		return refusedMessage(fault.Input(codeInvalidRequest, "the batch is empty"))
	}
	return newMessage(true, calls...)
}

func syntaxFault(text []byte) *fault.Error {
	if bytes.HasPrefix(text, []byte("Content-Length:")) {
		return fault.Input(codeParse, "the message is an LSP header, and this connection takes lines: start `hesod serve --framing lsp`")
	}
	err := json.Unmarshal(text, &struct{}{})
	return fault.Input(codeParse, "the message is not JSON: %v", err)
}

func newMessage(batch bool, calls ...*call) *message {
	m := &message{calls: calls, batch: batch, unfinished: len(calls)}
	for _, c := range calls {
		c.message = m
	}
	return m
}

func refusedMessage(why *fault.Error) *message {
	return newMessage(false, &call{id: null, refusal: why})
}

// refuseAll answers each of the message's calls with the fault, if there is one.
func (m *message) refuseAll(why *fault.Error) {
	if why == nil {
		return
	}
	for _, c := range m.calls {
		c.refuse("").refusal = why
	}
}

func parseCall(text []byte) *call {
	c := &call{}
	if !is(text, rawjson.Object) {
		return c.refuse("a request must be an object")
	}
	var version json.RawMessage
	for key, value := range rawjson.Members(text) {
		switch string(key) {
		case "jsonrpc":
			version = value
		case "id":
			c.id = value
		case "method":
			c.method = value
		case "params":
			c.params = value
		}
	}
	switch {
	case c.id != nil && !is(c.id, rawjson.Number) && !is(c.id, rawjson.String) && !is(c.id, rawjson.Null):
		c.id = nil
		return c.refuse("`id` must be a string, a number or null")
	case !is(version, rawjson.String) || string(rawjson.Text(version)) != "2.0":
		return c.refuse("`jsonrpc` must be \"2.0\"")
	case !is(c.method, rawjson.String):
		return c.refuse("`method` must be a string")
	case c.params != nil && !is(c.params, rawjson.Object) && !is(c.params, rawjson.Array) && !is(c.params, rawjson.Null):
		return c.refuse("`params` must be an object")
	}
	return c
}

func is(value []byte, kind rawjson.Kind) bool { return rawjson.KindOf(value) == kind }

// refuse marks what is no request. It is no notification either, so it is answered.
func (c *call) refuse(why string) *call {
	if c.id == nil {
		c.id = null
	}
	c.method, c.refusal = nil, fault.Input(codeInvalidRequest, "%s", why)
	return c
}

// idKey is equal for two spellings of one string.
func idKey(id json.RawMessage) string {
	if is(id, rawjson.String) {
		return `"` + string(rawjson.Text(id))
	}
	return string(id)
}
