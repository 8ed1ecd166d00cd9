package fetch_test

import (
	"strconv"
	"strings"
	"testing"

	"github.com/hesod/hesod/engine/fetch"
	"github.com/hesod/hesod/engine/host"
	"github.com/hesod/hesod/engine/loop"
	"github.com/hesod/hesod/internal/fault"
	"github.com/hesod/hesod/internal/weburl"
)

// scriptedHost answers with its responses in turn, repeating the last, and keeps what was sent.
type scriptedHost struct {
	host.Host
	responses []host.Response
	sent      []host.Request
	answered  int
	aborted   []int
}

func (h *scriptedHost) Send(request host.Request) int {
	h.sent = append(h.sent, request)
	return len(h.sent)
}

func (h *scriptedHost) Abort(id int) { h.aborted = append(h.aborted, id) }

func (h *scriptedHost) Await(limit int64) host.Wake {
	if h.answered == len(h.sent) || len(h.responses) == 0 {
		return host.Wake{Elapsed: limit}
	}
	response := h.responses[min(h.answered, len(h.responses)-1)]
	h.answered++
	response.ID = h.answered
	return host.Wake{Response: &response}
}

// trail describes each request that was sent by its method, its URL and the named headers.
func (h *scriptedHost) trail(names ...string) string {
	var lines []string
	for _, request := range h.sent {
		line := request.Method + " " + request.URL
		for _, name := range names {
			if headers := fetch.Headers(request.Headers); headers.Has(name) {
				line += " " + name + "=" + headers.Get(name)
			}
		}
		lines = append(lines, line)
	}
	return strings.Join(lines, "\n")
}

// reply is a response with the body "body"; a header is written "name: value".
func reply(status int, headers ...string) host.Response {
	response := host.Response{Status: status, StatusText: strconv.Itoa(status), Body: []byte("body")}
	for _, header := range headers {
		name, value, _ := strings.Cut(header, ": ")
		response.Headers = append(response.Headers, [2]string{name, value})
	}
	return response
}

type page struct {
	*fetch.Client
	*scriptedHost
	t *testing.T
}

// newPage makes a client for a document at address, or for the caller if that is empty.
func newPage(t *testing.T, address string, responses ...host.Response) page {
	h := &scriptedHost{responses: responses}
	client := &fetch.Client{Scope: loop.New(h, 0).NewScope(), UserAgent: "hesod"}
	if address != "" {
		url := weburl.MustParse(address)
		client.Origin, client.URL = url.Origin(), func() *weburl.URL { return url }
	}
	return page{client, h, t}
}

func (p page) settle() {
	p.t.Helper()
	if err := p.Scope.Settle(0, func() bool { return false }); err != nil {
		p.t.Fatal(err)
	}
}

// load fetches to the end, and gives the response or the fault's code.
func (p page) load(url string, request fetch.Request) (response *fetch.Response, code string) {
	p.t.Helper()
	request.URL = weburl.MustParse(url)
	calls := 0
	p.Fetch(request, func(r *fetch.Response, err error) {
		if calls, response = calls+1, r; err != nil {
			code = fault.From(err).Code
		}
	})
	if calls != 0 {
		p.t.Fatal("done ran before Fetch returned")
	}
	if p.settle(); calls != 1 {
		p.t.Fatalf("done ran %d times", calls)
	}
	return response, code
}

func want[T comparable](t *testing.T, what string, got, wanted T) {
	t.Helper()
	if got != wanted {
		t.Errorf("%s:\n got %v\nwant %v", what, got, wanted)
	}
}
