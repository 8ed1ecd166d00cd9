package enginetest

import (
	"bytes"
	"maps"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"

	"github.com/hesod/hesod/engine/host"
)

type handlerHost struct {
	handler http.Handler
	sent    int
	arrived []*host.Response
	cookies []host.Cookie
	areas   host.Areas
}

// NewHost makes a host that answers from handler at once, in request order.
func NewHost(handler http.Handler) host.Host {
	return &handlerHost{handler: handler, areas: host.Areas{}}
}

func (h *handlerHost) Send(request host.Request) int {
	r := httptest.NewRequest(request.Method, request.URL, bytes.NewReader(request.Body))
	for _, header := range request.Headers {
		r.Header.Add(header[0], header[1])
	}
	recorder := httptest.NewRecorder()
	h.handler.ServeHTTP(recorder, r)
	h.sent++
	response := &host.Response{ID: h.sent, Status: recorder.Code, StatusText: http.StatusText(recorder.Code), Body: recorder.Body.Bytes()}
	for _, name := range slices.Sorted(maps.Keys(recorder.Header())) {
		for _, value := range recorder.Header()[name] {
			response.Headers = append(response.Headers, [2]string{strings.ToLower(name), value})
		}
	}
	h.arrived = append(h.arrived, response)
	return h.sent
}

func (h *handlerHost) Abort(id int) {
	h.arrived = slices.DeleteFunc(h.arrived, func(r *host.Response) bool { return r.ID == id })
}

func (h *handlerHost) Await(limit int64) host.Wake {
	if len(h.arrived) == 0 {
		return host.Wake{Elapsed: limit}
	}
	response := h.arrived[0]
	h.arrived = slices.Delete(h.arrived, 0, 1)
	return host.Wake{Response: response}
}

func (h *handlerHost) Cookies(string, bool) []host.Cookie { return h.cookies }

func (h *handlerHost) SetCookie(_, line string, _ bool) {
	if cookie, err := http.ParseSetCookie(line); err == nil {
		h.cookies = append(h.cookies, host.Cookie{Name: cookie.Name, Value: cookie.Value})
	}
}

func (h *handlerHost) Storage(area string) []host.Item { return h.areas.Read(area) }

func (h *handlerHost) Store(change host.Change) { h.areas.Apply(change) }

func (h *handlerHost) NewPageID() string { return "popup" }
