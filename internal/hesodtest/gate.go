package hesodtest

import (
	"net/http"
	"testing"
)

// Gate is a route that holds its requests until the test lets them through.
type Gate struct {
	t                  testing.TB
	body               string
	arrived, abandoned chan struct{}
	released           chan struct{}
}

// NewGate makes a closed gate, which answers with body once it is released.
func NewGate(t testing.TB, body string) *Gate {
	const mostRequests = 1024
	return &Gate{t, body, make(chan struct{}, mostRequests), make(chan struct{}, mostRequests), make(chan struct{})}
}

func (g *Gate) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	g.arrived <- struct{}{}
	select {
	case <-g.released:
		Respond(http.StatusOK, g.body).ServeHTTP(w, r)
	case <-r.Context().Done():
		g.abandoned <- struct{}{}
	}
}

// Release answers the requests that are held, and all later ones.
func (g *Gate) Release() { close(g.released) }

// AwaitRequest waits for one more request to arrive.
func (g *Gate) AwaitRequest() {
	g.t.Helper()
	Await(g.t, g.arrived, "a request")
}

// AwaitAbandoned waits for one more held request to be ended by its client.
func (g *Gate) AwaitAbandoned() {
	g.t.Helper()
	Await(g.t, g.abandoned, "the client to end its request")
}
