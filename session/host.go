package session

import (
	"bytes"
	"context"
	"io"
	"net/http"
	"slices"
	"time"

	"github.com/hesod/hesod/cassette"
	"github.com/hesod/hesod/engine/host"
	"github.com/hesod/hesod/internal/fault"
	"github.com/hesod/hesod/internal/verb"
	"github.com/hesod/hesod/internal/weburl"
	"github.com/hesod/hesod/session/cookies"
	"github.com/hesod/hesod/session/journal"
	"github.com/hesod/hesod/session/pages"
)

// world is what lies beyond a session: the network and the clock, or a recording of them.
type world interface {
	// now is the real time at which the next step begins.
	now() int64
	// perform carries out a call on a group.
	perform(ctx context.Context, g *group, call pages.Call, limit verb.Millis) pages.Reply
	// launch starts a flight's exchange.
	launch(g *group, f *flight, request *http.Request)
	// await waits for one of the group's flights to have its answer. It
	// reports false if the limit passed without one.
	await(g *group, ordinal int, limit int64) (journal.Wake, bool)
}

// flight is a request whose answer the page has not seen.
type flight struct {
	host.Request
	id     int
	url    *weburl.URL
	cancel context.CancelFunc
	answer cassette.Answer
}

var _ host.Host = (*group)(nil)

func (g *group) note(event journal.Event) { g.entry.Events = append(g.entry.Events, event) }

// Send journals a request and then starts it.
func (g *group) Send(r host.Request) int {
	s := g.session
	f := &flight{Request: r, id: s.requests, url: weburl.MustParse(r.URL)}
	s.requests++
	request := &http.Request{Method: r.Method, URL: f.url.Net(), Header: make(http.Header, len(r.Headers)+2)}
	for _, header := range r.Headers {
		request.Header.Add(header[0], header[1])
	}
	if r.Credentials {
		context := cookies.Context{URL: f.url, Now: time.UnixMilli(s.now), CrossSite: r.CrossSite, TopLevelNavigation: r.Navigation, Method: r.Method}
		if header := cookies.Header(s.jar.Get(context)); header != "" {
			request.Header.Set("Cookie", header)
		}
	}
	if len(r.Body) > 0 {
		request.GetBody = func() (io.ReadCloser, error) { return io.NopCloser(bytes.NewReader(r.Body)), nil }
		request.Body, request.ContentLength = io.NopCloser(bytes.NewReader(r.Body)), int64(len(r.Body))
	}
	g.note(journal.Event{Sent: &journal.Sent{Method: r.Method, URL: r.URL, Headers: r.Headers, Body: r.Body}})
	g.flights[f.id] = f
	s.world.launch(g, f, request)
	return f.id
}

// Abort ends a request. Its record stays unanswered.
func (g *group) Abort(id int) {
	if f := g.flights[id]; f != nil && f.cancel != nil {
		f.cancel()
	}
	delete(g.flights, id)
}

// Await journals the next thing that the page learns of the outside. Cookies
// are stored here, and not as responses arrive, so that their order replays.
func (g *group) Await(limit int64) host.Wake {
	s, ordinal := g.session, g.entry.Awaits
	g.entry.Awaits++
	wake, woke := s.world.await(g, ordinal, limit)
	if !woke {
		s.now += limit
		return host.Wake{Elapsed: limit}
	}
	wake.Await, wake.After = ordinal, min(max(wake.After, 0), limit)
	s.now += wake.After
	if wake.Stop != nil {
		g.note(journal.Event{Woke: &journal.Woke{Wake: wake}})
		return host.Wake{Elapsed: wake.After, Stop: fault.New(wake.Stop.Code, "%s", wake.Stop.Message)}
	}
	f := g.flights[*wake.Record]
	g.Abort(f.id)
	g.note(journal.Event{Woke: &journal.Woke{Wake: wake, Answer: f.answer}})
	return host.Wake{Elapsed: wake.After, Response: g.receive(f)}
}

func (g *group) receive(f *flight) *host.Response {
	a := f.answer
	headers := slices.DeleteFunc(slices.Clone(a.Headers), func(header [2]string) bool {
		if header[0] == "set-cookie" && f.Credentials {
			g.write(journal.Write{Cookie: &journal.CookieWrite{
				URL: f.URL, Line: []byte(header[1]), At: g.session.now, CrossSite: f.CrossSite, Navigation: f.Navigation,
			}})
		}
		return header[0] == "set-cookie"
	})
	return &host.Response{ID: f.id, Status: a.Status, StatusText: a.StatusText, Headers: headers, Body: a.Body, Err: a.Err}
}

// Cookies lists what script at a URL may read.
func (g *group) Cookies(address string) (visible []host.Cookie) {
	url, err := weburl.Parse(address, nil)
	if err != nil || !url.IsHTTP() {
		return nil
	}
	for _, c := range g.session.jar.Get(cookies.Context{URL: url, Now: time.UnixMilli(g.session.now), Script: true}) {
		visible = append(visible, host.Cookie{Name: c.Name, Value: c.Value, Domain: c.Domain, Path: c.Path, HostOnly: c.HostOnly})
	}
	return visible
}

// SetCookie stores a script's cookie.
func (g *group) SetCookie(url, line string) {
	g.write(journal.Write{Cookie: &journal.CookieWrite{URL: url, Line: []byte(line), At: g.session.now, Script: true}})
}

// Storage reads an area.
func (g *group) Storage(area string) []host.Item { return g.session.storage.read(area) }

// Store changes an area.
func (g *group) Store(change host.Change) { g.write(journal.Write{Storage: &change}) }

// NewPageID names a window that a page opened.
func (g *group) NewPageID() string { return g.session.newPageID() }

func (g *group) write(w journal.Write) {
	s := g.session
	g.note(journal.Event{Wrote: &w})
	if c := w.Cookie; c != nil {
		if url, err := weburl.Parse(c.URL, nil); err == nil && url.IsHTTP() {
			s.jar.Set(cookies.Context{
				URL: url, Now: time.UnixMilli(c.At), Script: c.Script, CrossSite: c.CrossSite, TopLevelNavigation: c.Navigation,
			}, string(c.Line))
		}
	}
	if w.Storage != nil {
		s.storage.apply(*w.Storage)
		for _, other := range s.groups {
			other.storageChanged = other.storageChanged || other != g
		}
	}
}

// causeOf says why a call's context ended.
func causeOf(ctx context.Context) *fault.Error {
	if cause := fault.From(context.Cause(ctx)); cause.Code != fault.Internal {
		return cause
	}
	return fault.From(ctx.Err())
}

// stopOf is the wake of a call whose context has ended.
func stopOf(ctx context.Context) journal.Wake {
	cause := causeOf(ctx)
	return journal.Wake{Stop: &cassette.Failure{Code: cause.Code, Message: cause.Message}}
}
