package netapi

import (
	"fmt"
	"net/http"
	"slices"

	"github.com/hesod/hesod/engine/bind"
	"github.com/hesod/hesod/engine/dom"
	"github.com/hesod/hesod/engine/eventstream"
	"github.com/hesod/hesod/engine/fetch"
	"github.com/hesod/hesod/engine/loop"
	"github.com/hesod/hesod/engine/webapi/domapi"
	"github.com/hesod/hesod/engine/webapi/webidl"
	"github.com/hesod/hesod/engine/window"
	"github.com/hesod/hesod/internal/fault"
	"github.com/hesod/hesod/internal/weburl"
)

// The values of an EventSource's readyState.
const (
	sourceConnecting = iota
	sourceOpen
	sourceClosed
)

// defaultRetry is the reconnection time until a stream sets one, in milliseconds.
const defaultRetry = 3000

// passingFaults may be gone by the next attempt. After a refusal, trying again is futile.
var passingFaults = []string{"fetch_failed", "connection_refused", "dns", "tls", "proxy_failed", fault.Timeout, fault.Cancelled}

type eventSource struct {
	dom.Target
	window          *window.Window
	url             *weburl.URL
	withCredentials bool

	state  int
	origin string
	parser eventstream.Parser
	call   *fetch.Call
	timer  *loop.Timer
}

func init() {
	bind.DefineFor[*eventSource](bind.Interface{Name: "EventSource", Parent: "EventTarget", Construct: newEventSource, Members: func() []bind.Member {
		return append(domapi.Handlers("open", "message", "error"),
			bind.Constant("CONNECTING", sourceConnecting), bind.Constant("OPEN", sourceOpen), bind.Constant("CLOSED", sourceClosed),
			bind.Getter("url", func(_ bind.Call, s *eventSource) any { return s.url.String() }),
			bind.Getter("withCredentials", func(_ bind.Call, s *eventSource) any { return s.withCredentials }),
			bind.Getter("readyState", func(_ bind.Call, s *eventSource) any { return s.state }),
			bind.Void("close", 0, func(_ bind.Call, s *eventSource) { s.close() }),
		)
	}})
}

func newEventSource(c bind.Call) any {
	webidl.NeedArgs(c, 1)
	address := c.String(0)
	webidl.NeedDictionary(c, 1)
	s := &eventSource{window: window.Of(c), withCredentials: c.Flag(1, "withCredentials"), parser: eventstream.Parser{Retry: defaultRetry}}
	var err error
	if s.url, err = s.window.Doc.ResolveURL(address); err != nil {
		c.Check(dom.Throw("SyntaxError", "Failed to construct 'EventSource': The URL '%s' is invalid.", address))
	}
	s.connect()
	return s
}

func (s *eventSource) connect() {
	s.parser.Restart()
	request := fetch.Request{
		URL: s.url, Mode: "cors", Cache: "no-store", Headers: fetch.Headers{{"accept", eventstream.MIME}},
		LastEventID: s.parser.LastID, Parts: s.receive,
	}
	if s.withCredentials {
		request.Credentials = "include"
	}
	s.call = s.window.Fetch.Fetch(request, func(response *fetch.Response, err error) {
		switch {
		case err != nil:
			s.interrupted(err)
		case response.Status != http.StatusOK || response.MIME() != eventstream.MIME:
			s.interrupted(fmt.Errorf("an event stream needs status 200 and type %s, not %d and %q", eventstream.MIME, response.Status, response.MIME()))
		default:
			s.state, s.origin = sourceOpen, response.URL.Origin()
			fire(s.window, s, "Event", "open", nil)
			s.receive(fetch.Part{Data: response.Body, More: response.More})
		}
	})
}

func (s *eventSource) receive(part fetch.Part) {
	for _, e := range s.parser.Feed(part.Data) {
		if s.state == sourceOpen {
			fire(s.window, s, "MessageEvent", e.Type, dom.Fields{"data": e.Data, "origin": s.origin, "lastEventId": e.ID})
		}
	}
	if !part.More && s.state == sourceOpen {
		s.interrupted(part.Err)
	}
}

// interrupted reconnects after a stream's end or a passing fault, and otherwise gives up.
func (s *eventSource) interrupted(err error) {
	if err != nil {
		logFailure(s.window, s.url, err)
	}
	if err == nil || slices.Contains(passingFaults, fault.From(err).Code) {
		s.state, s.timer = sourceConnecting, s.window.Scope.After(s.parser.Retry, s.connect)
	} else {
		s.close()
	}
	fire(s.window, s, "Event", "error", nil)
}

func (s *eventSource) close() {
	s.state = sourceClosed
	s.call.Abort()
	s.timer.Stop()
}
