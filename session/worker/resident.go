package worker

import (
	"os"
	"sync"

	"github.com/hesod/hesod/engine/host"
	"github.com/hesod/hesod/internal/pipe"
	"github.com/hesod/hesod/internal/weburl"
	"github.com/hesod/hesod/session/pages"
)

// resident is one runner in a worker, and that runner's host.
type resident struct {
	id     int
	server *server
	inbox  chan *message
	runner *pages.Runner

	// resume takes back the turn to read, if the call under way still can.
	resume func() bool

	nextRequest int
	// cookies is the last answer about cookiesAt, good until anything else is asked of the host.
	cookies          []host.Cookie
	cookiesAt        string
	cookiesCrossSite bool

	mu   sync.Mutex
	busy bool
}

// run carries out a call, and reports whether its goroutine then has the turn to read.
func (r *resident) run(call *message, resume func() bool) (reading bool) {
	memory := r.server.memory
	memory.begin()
	r.resume, r.nextRequest, r.cookiesAt = resume, int(call.Number), ""
	reply := r.runner.Do(*call.Call)
	r.setBusy(false)
	pipe.EndCall()
	used := memory.end()
	reading = r.resume()
	r.tell(&message{Kind: replyMessage, Reply: &reply, Number: used})
	return reading
}

// setBusy and interrupt keep an interrupt that comes too late from hitting the next call.
func (r *resident) setBusy(busy bool) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.busy = busy
	r.runner.Interrupt(nil)
}

func (r *resident) interrupt(reason error) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.busy {
		r.runner.Interrupt(reason)
	}
}

func (r *resident) tell(m *message) {
	m.Runner, r.cookiesAt = r.id, ""
	if r.server.out.send(m) != nil {
		os.Exit(0)
	}
}

func (r *resident) ask(m *message) *message {
	reading := r.resume()
	if r.tell(m); !reading {
		return <-r.inbox
	}
	for {
		next := r.server.next()
		if next.Kind == answerMessage && next.Runner == r.id {
			r.resume = r.server.leave()
			return next
		}
		if other := r.server.route(next); other != nil {
			go other.run(next, never)
		}
	}
}

// Send counts ids as the session does, so that it need not wait to be told.
func (r *resident) Send(request host.Request) int {
	weburl.MustParse(request.URL) // if that fails, it should cost this page and not the daemon
	r.tell(&message{Kind: sendMessage, Request: &request})
	r.nextRequest++
	return r.nextRequest - 1
}

func (r *resident) Cookies(url string, crossSite bool) []host.Cookie {
	if r.cookiesAt != url || r.cookiesCrossSite != crossSite {
		r.cookies = r.ask(&message{Kind: cookiesMessage, Name: url, CrossSite: crossSite}).Cookies
		r.cookiesAt, r.cookiesCrossSite = url, crossSite
	}
	return r.cookies
}

func (r *resident) Await(limit int64) host.Wake {
	return *r.ask(&message{Kind: awaitMessage, Number: limit}).Wake
}

func (r *resident) Storage(area string) []host.Item {
	return r.ask(&message{Kind: storageMessage, Name: area}).Items
}

func (r *resident) SetCookie(url, line string, crossSite bool) {
	r.tell(&message{Kind: setCookieMessage, Name: url, Data: []byte(line), CrossSite: crossSite})
}

func (r *resident) NewPageID() string        { return r.ask(&message{Kind: pageIDMessage}).Name }
func (r *resident) Abort(id int)             { r.tell(&message{Kind: abortMessage, Number: int64(id)}) }
func (r *resident) Store(change host.Change) { r.tell(&message{Kind: storeMessage, Change: &change}) }
func (r *resident) Checkpoint(state []byte)  { r.tell(&message{Kind: checkpointMessage, Data: state}) }
