package netapi

import (
	"bytes"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/hesod/hesod/engine/bind"
	"github.com/hesod/hesod/engine/dom"
	"github.com/hesod/hesod/engine/fetch"
	"github.com/hesod/hesod/engine/webapi/buffers"
	"github.com/hesod/hesod/engine/webapi/domapi"
	"github.com/hesod/hesod/engine/webapi/fileapi"
	"github.com/hesod/hesod/engine/webapi/webidl"
	"github.com/hesod/hesod/engine/window"
	"github.com/hesod/hesod/internal/weburl"
	"github.com/hesod/hesod/internal/wsmessage"
)

// The values of a WebSocket's readyState.
const (
	socketConnecting = iota
	socketOpen
	socketClosing
	socketClosed
)

const (
	normalClosure   = 1000
	abnormalClosure = 1006
	// longestReason is what fits in a close frame, in bytes.
	longestReason = 123
)

type webSocket struct {
	dom.Target
	window     *window.Window
	url        *weburl.URL
	binaryType string

	state    int
	protocol string
	call     *fetch.Call
	// sending counts the bytes that went to the host in this task, and unsent those that came too late.
	sending, unsent int
}

func init() {
	bind.DefineFor[*webSocket](bind.Interface{Name: "WebSocket", Parent: "EventTarget", Construct: newWebSocket, Members: func() []bind.Member {
		return append(domapi.Handlers("open", "message", "error", "close"),
			bind.Constant("CONNECTING", socketConnecting), bind.Constant("OPEN", socketOpen),
			bind.Constant("CLOSING", socketClosing), bind.Constant("CLOSED", socketClosed),
			bind.Getter("url", func(_ bind.Call, s *webSocket) any { return s.url.String() }),
			bind.Getter("readyState", func(_ bind.Call, s *webSocket) any { return s.state }),
			bind.Getter("bufferedAmount", func(_ bind.Call, s *webSocket) any { return s.sending + s.unsent }),
			bind.Getter("protocol", func(_ bind.Call, s *webSocket) any { return s.protocol }),
			bind.Getter("extensions", func(bind.Call, *webSocket) any { return "" }), // none is offered
			bind.Accessor("binaryType", func(_ bind.Call, s *webSocket) any { return s.binaryType }, func(c bind.Call, s *webSocket) {
				if kind := c.String(0); kind == "blob" || kind == "arraybuffer" {
					s.binaryType = kind
				}
			}),
			bind.Void("send", 1, func(c bind.Call, s *webSocket) { s.send(c) }),
			bind.Void("close", 0, func(c bind.Call, s *webSocket) { s.close(c) }),
		)
	}})
}

func newWebSocket(c bind.Call) any {
	webidl.NeedArgs(c, 1)
	address, protocols := c.String(0), protocolsArg(c, 1)
	s := &webSocket{window: window.Of(c), binaryType: "blob"}
	url, err := s.window.Doc.ResolveURL(address)
	if err != nil || !slices.Contains([]string{"ws", "wss", "http", "https"}, url.Scheme()) || url.HasFragment() {
		c.Check(dom.Throw("SyntaxError", "Failed to construct 'WebSocket': '%s' is not a ws, wss, http or https URL without a fragment.", address))
	}
	seen := map[string]bool{}
	for _, protocol := range protocols {
		if !fetch.IsToken(protocol) || seen[protocol] {
			c.Check(dom.Throw("SyntaxError", "Failed to construct 'WebSocket': The subprotocol '%s' is invalid or repeated.", protocol))
		}
		seen[protocol] = true
	}
	s.url = url.With("protocol", strings.Replace(url.Scheme(), "http", "ws", 1))
	s.call = s.window.Fetch.Fetch(fetch.Request{
		URL:  url.With("protocol", strings.Replace(url.Scheme(), "ws", "http", 1)),
		Mode: "websocket", Protocols: protocols, Parts: s.receive,
		Credentials: "include", Cache: "no-store", Redirect: "error", ReferrerPolicy: "no-referrer",
	}, func(response *fetch.Response, err error) {
		if err == nil {
			err = s.open(response, protocols)
		}
		if err != nil {
			s.fail(err)
		}
	})
	return s
}

// protocolsArg reads a string or a sequence of them.
func protocolsArg(c bind.Call, i int) (protocols []string) {
	if webidl.IsIterable(c.Arg(i)) {
		protocols = webidl.Strings(c.Realm, c.Arg(i))
	} else if c.Has(i) {
		protocols = []string{c.String(i)}
	}
	return protocols
}

func (s *webSocket) open(response *fetch.Response, offered []string) error {
	chosen := response.Headers.Get("sec-websocket-protocol")
	if !response.Upgraded() {
		return fmt.Errorf("the server answered the handshake with status %d", response.Status)
	}
	if len(offered) > 0 && !slices.Contains(offered, chosen) {
		return errors.New("the server chose none of the subprotocols")
	}
	s.state, s.protocol = socketOpen, chosen
	fire(s.window, s, "Event", "open", nil)
	s.receive(fetch.Part{Data: response.Body, More: response.More})
	return nil
}

func (s *webSocket) receive(part fetch.Part) {
	for m := range wsmessage.All(part.Data) {
		if m.Kind == wsmessage.Close {
			s.end(m.Status())
			return
		}
		if s.state == socketOpen {
			fire(s.window, s, "MessageEvent", "message", dom.Fields{"data": s.dataOf(m), "origin": s.url.Origin()})
		}
	}
	if part.Err != nil {
		s.fail(part.Err)
	} else if !part.More {
		s.fail(errors.New("the connection ended without a close frame"))
	}
}

func (s *webSocket) dataOf(m wsmessage.Message) any {
	switch {
	case m.Kind == wsmessage.Text:
		return string(m.Data)
	case s.binaryType == "blob":
		return fileapi.NewBlob(m.Data, "")
	}
	return s.window.Realm().Value(m.Data)
}

func (s *webSocket) fail(err error) {
	logFailure(s.window, s.url, err)
	s.end(abnormalClosure, "")
}

func (s *webSocket) end(code int, reason string) {
	s.call.Abort()
	s.state = socketClosed
	if code == abnormalClosure {
		fire(s.window, s, "Event", "error", nil)
	}
	fire(s.window, s, "CloseEvent", "close", dom.Fields{"wasClean": code != abnormalClosure, "code": code, "reason": reason})
}

func (s *webSocket) send(c bind.Call) {
	m := wsmessage.Message{Kind: wsmessage.Binary}
	if blob, ok := fileapi.Contents(c.Realm, c.Arg(0)); ok {
		m.Data = blob.Data
	} else if data, ok := buffers.Bytes(c.Realm, c.Arg(0)); ok {
		m.Data = bytes.Clone(data)
	} else {
		m = wsmessage.Message{Kind: wsmessage.Text, Data: []byte(c.String(0))}
	}
	requireState(c, s.state != socketConnecting, "Failed to execute 'send' on 'WebSocket': Still in CONNECTING state.")
	if s.state != socketOpen {
		s.unsent += len(m.Data)
		return
	}
	if s.sending == 0 {
		s.window.Queue(func() { s.sending = 0 })
	}
	s.sending += len(m.Data)
	s.call.Write(m)
}

func (s *webSocket) close(c bind.Call) {
	code := float64(wsmessage.NoStatus)
	if c.Has(0) {
		code = math.RoundToEven(c.Float(0))
	}
	reason := c.StringOr(1, "")
	switch allowed := code == normalClosure || code >= 3000 && code <= 4999; {
	case c.Has(0) && !allowed:
		c.Check(dom.Throw("InvalidAccessError", "The close code must be either 1000, or between 3000 and 4999."))
	case len(reason) > longestReason:
		c.Check(dom.Throw("SyntaxError", "The close reason must not be greater than %d UTF-8 bytes.", longestReason))
	case !allowed && reason != "":
		code = normalClosure
	}
	switch s.state {
	case socketConnecting:
		s.state = socketClosing
		s.call.Abort()
		s.window.Queue(func() { s.fail(errors.New("the socket was closed before it had opened")) })
	case socketOpen:
		s.state = socketClosing
		s.call.Write(wsmessage.Closing(int(code), reason))
	}
}
