package main

import (
	"fmt"
	"io"
	"net/http"
	"strings"
	"testing"

	"github.com/hesod/hesod/internal/hesodtest"
)

// logging starts a page whose script shows what happens with log().
const logging = `<p id=out></p><script>const log = (...words) => out.append(words.join(' ') + '; ');`

// feed is a route that writes what the test sends it.
type feed struct {
	headers []string
	parts   chan string
	left    chan struct{}
}

// Parts that end a feed's response.
const finish, breakOff = "(finish)", "(break off)"

func newFeed(headers ...string) *feed {
	return &feed{headers, make(chan string, 8), make(chan struct{}, 8)}
}

func (f *feed) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	hesodtest.Respond(http.StatusOK, "", f.headers...).ServeHTTP(w, r)
	for {
		w.(http.Flusher).Flush()
		select {
		case part := <-f.parts:
			switch part {
			case breakOff:
				panic(http.ErrAbortHandler)
			case finish:
				return
			}
			_, _ = io.WriteString(w, part)
		case <-r.Context().Done():
			f.left <- struct{}{}
			return
		}
	}
}

const eventStream = "Content-Type: text/event-stream"

func sees(s *hesodtest.Session, text string) {
	s.Call("wait", "text_contains", text).Want(`{"ok": true}`)
}

func TestFetchReadsABodyAsItComes(t *testing.T) {
	f := newFeed("Content-Length: 100")
	s, _ := hesodtest.Open(t, hesodtest.Routes{"/feed": f, "/": logging + `
async function read(signal) {
  window.reader = (await fetch('/feed', {signal})).body.pipeThrough(new TextDecoderStream).getReader();
  try { for (let r; !(r = await reader.read()).done;) log(r.value); log('done') } catch (e) { log(e.name) }
}</script>`})
	for _, c := range []struct{ end, script, want string }{
		{end: breakOff, want: "TypeError"}, {script: `stop.abort()`, want: "AbortError"}, {script: `reader.cancel()`, want: "done"},
	} {
		f.parts <- "one\xe2\x82"
		s.Eval(`out.textContent = ''; var stop = new AbortController; void read(stop.signal)`)
		sees(s, "one;")
		f.parts <- "\xactwo"
		sees(s, "one; €two;")
		if c.end != "" {
			f.parts <- c.end
		} else {
			s.Eval(c.script)
			hesodtest.Await(t, f.left, "the request's end")
		}
		sees(s, "€two; "+c.want)
	}
}

func TestABodyInPartsCanBeReadWhole(t *testing.T) {
	f := newFeed(eventStream)
	s, _ := hesodtest.Open(t, hesodtest.Routes{"/feed": f, "/": logging + `
fetch('/feed').then(async (r) => { log(r.status); log(...await Promise.all([r.clone().json(), r.text()])) })</script>`})
	f.parts <- "[1,"
	sees(s, "200;")
	f.parts <- "2]"
	f.parts <- finish
	sees(s, "200; 1,2 [1,2];")
}

func TestXHRReportsProgress(t *testing.T) {
	f := newFeed("Content-Length: 7")
	f.parts <- "ab\xe2"
	s, _ := hesodtest.Open(t, hesodtest.Routes{"/feed": f, "/": logging + `
const x = new XMLHttpRequest;
x.onprogress = x.onload = (e) => log(e.type, x.readyState, e.loaded, e.total, x.responseText);
x.open('GET', '/feed'); x.send()</script>`})
	sees(s, "progress 3 3 7 ab;")
	f.parts <- "\x82\xaccd"
	sees(s, "progress 3 3 7 ab; progress 3 7 7 ab€cd; load 4 7 7 ab€cd;")
}

func TestEventSourceReconnects(t *testing.T) {
	f := newFeed(eventStream, "Access-Control-Allow-Origin: *")
	s, site := hesodtest.Open(t, hesodtest.Routes{"/feed": f, "/": logging + `</script>`})
	s.Eval(`var source = new EventSource('` + site.OtherURL + `/feed');
source.onopen = source.onerror = (e) => log(e.type, source.readyState);
source.onmessage = (e) => log(e.data, e.lastEventId, e.origin != origin);
source.addEventListener('tick', (e) => log('tick', e.data))`)
	f.parts <- "retry: 20\nid: 7\ndata: a\n\nevent: ti"
	sees(s, "open 1; a 7 true;")
	s.Call("wait", "network_idle", true, "idle_window_ms", 10).Want(`{"ok": true}`)
	f.parts <- "ck\ndata: b\n\ndata: lost"
	f.parts <- breakOff
	f.parts <- "data: c\n\n"
	sees(s, "tick b; error 0; open 1; c 7 true;")
	site.WantHits("/feed", 2)
	if got := site.Last("/feed").Header; got.Get("Last-Event-ID") != "7" || got.Get("Accept") != "text/event-stream" {
		t.Errorf("it reconnected with %v", got)
	}
	s.Call("navigate", "url", site.URL).OK()
	hesodtest.Await(t, f.left, "the stream's end with its document")
}

func TestEventSourceGivesUp(t *testing.T) {
	s, site := hesodtest.Open(t, hesodtest.Routes{"/": "", "/private": newFeed(eventStream), "/none": hesodtest.Respond(204, "", eventStream)})
	for _, url := range []string{"/", "/none", site.OtherURL + "/private"} {
		s.Eval(`new Promise((done) => new EventSource('` + url + `').onerror = (e) => done(e.target.readyState))`).Want(`2`)
	}
}

func TestAFloodEndsAtTheResponseLimit(t *testing.T) {
	site := hesodtest.Serve(t, hesodtest.Routes{
		"/": logging + `new EventSource('/events').onerror = (e) => log('events', e.target.readyState)</script>`,
		"/events": http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			w.Header().Set("Content-Type", "text/event-stream")
			for err := error(nil); err == nil; {
				_, err = fmt.Fprintf(w, "data: %s\n\n", strings.Repeat("a ", 4000))
			}
		}),
		"/socket": socket(func(c peer) {
			for c.say(strings.Repeat("a ", 4000)) == nil {
			}
		}),
	})
	s := hesodtest.StartWith(t, hesodtest.Options{Args: []string{"--limit", "response_size=300000"}}).NewSession()
	s.Call("open", "url", site.URL).OK()
	sees(s, "events 2;")
	s.Eval(`new Promise((done) => new WebSocket('/socket').onclose = (e) => done(e.code))`).Want(`1006`)
	s.Call("read").Want(`{"console": [{"args": ["*/events: *response_size*"]}, {"args": ["*/socket: *response_size*"]}]}`)
}
