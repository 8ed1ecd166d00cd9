package worker

import (
	"os"
	"runtime/debug"
	"strconv"
	"strings"
	"sync"

	"github.com/hesod/hesod/engine/host"
	"github.com/hesod/hesod/internal/weburl"
	"github.com/hesod/hesod/session/pages"
)

const (
	// argument starts a worker; its memory limit in bytes follows.
	argument = "--page-worker="
	// largestStack makes native recursion without end fail quickly.
	largestStack = 256 << 20
)

func init() {
	if len(os.Args) != 2 {
		return
	}
	if value, isWorker := strings.CutPrefix(os.Args[1], argument); isWorker {
		limit, err := strconv.ParseInt(value, 10, 64)
		if err != nil {
			os.Exit(2)
		}
		serve(limit)
		os.Exit(0) // the daemon has gone, so no page has anything left to do
	}
}

// serve runs pages until its input ends.
func serve(memoryLimit int64) {
	nameProcess()
	debug.SetMaxStack(largestStack)
	out, memory := &sender{to: os.Stdout}, watchMemory(memoryLimit)
	residents := map[int]*resident{}
	_ = receive(pollable(os.Stdin), func(m *message) {
		r := residents[m.Runner]
		switch {
		case m.Kind == callMessage && r == nil:
			r = &resident{id: m.Runner, out: out, inbox: make(chan *message, 1)}
			r.runner, residents[m.Runner] = pages.NewRunner(r), r
			go r.run(memory)
			fallthrough
		case m.Kind == callMessage:
			r.setBusy(true)
			r.inbox <- m
		case r == nil:
		case m.Kind == answerMessage:
			r.inbox <- m
		case m.Kind == interruptMessage:
			r.interrupt(m.Reason)
		case m.Kind == closeMessage:
			close(r.inbox)
			delete(residents, m.Runner)
			memory.freed()
		}
	})
}

// resident is one runner in a worker, and that runner's host.
type resident struct {
	id     int
	out    *sender
	inbox  chan *message
	runner *pages.Runner

	nextRequest int
	// cookies is the last answer about cookiesAt, good until anything else is asked of the host.
	cookies          []host.Cookie
	cookiesAt        string
	cookiesCrossSite bool

	mu   sync.Mutex
	busy bool
}

func (r *resident) run(memory *memoryWatch) {
	for m := range r.inbox {
		memory.begin()
		r.nextRequest, r.cookiesAt = int(m.Number), ""
		reply := r.runner.Do(*m.Call)
		r.setBusy(false)
		r.tell(&message{Kind: replyMessage, Reply: &reply, Number: memory.end()})
	}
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
	if r.out.send(m) != nil {
		os.Exit(0)
	}
}

func (r *resident) ask(m *message) *message {
	r.tell(m)
	return <-r.inbox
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
