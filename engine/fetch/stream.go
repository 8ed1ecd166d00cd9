package fetch

import (
	"net/http"

	"github.com/hesod/hesod/engine/eventstream"
	"github.com/hesod/hesod/engine/host"
	"github.com/hesod/hesod/internal/wsmessage"
)

// Part is the next piece of a body that was not whole when its response came.
type Part struct {
	Data []byte
	// More says that another will follow. Without it the body has ended, or with Err, broken off.
	More bool
	Err  error
}

// takesParts reports whether the response may be given before all of its body is here.
func (r *Request) takesParts() bool { return r.Parts != nil && r.Integrity == "" }

// follow makes the call go on after its response, for the rest of the body.
func (c *Call) follow(raw *host.Response) {
	c.following = true
	headers := Headers(raw.Headers)
	switch essence, _ := ContentType(headers.Get("content-type")); {
	case c.request.isSocket(), essence == eventstream.MIME:
		c.rest.StaysOpen(len(raw.Body) > 0)
	case !headers.Has("content-length"):
		c.rest.MayNotEnd()
	}
}

func (r *Request) isSocket() bool { return r.Mode == "websocket" }

// Upgraded reports whether the response to a socket's handshake opened the socket.
func (r *Response) Upgraded() bool { return r.Status == http.StatusSwitchingProtocols }

// Write sends a message over the call's socket, if that is open.
func (c *Call) Write(m wsmessage.Message) {
	if c.following {
		c.rest.Write(m.Kind, m.Data)
	}
}
