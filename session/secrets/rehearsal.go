package secrets

import (
	"bytes"
	"fmt"
	"net/http"
	"slices"
	"strconv"
	"strings"

	"github.com/hesod/hesod/cassette"
	"github.com/hesod/hesod/engine/host"
	"github.com/hesod/hesod/internal/fault"
	"github.com/hesod/hesod/internal/scrub"
	"github.com/hesod/hesod/session/journal"
)

// lookAhead is how many of a step's waiting requests are tried for one that is out of order.
const lookAhead = 32

// Rehearsal gives a session with stand-ins the timing and the answers of the
// live one. Requests are matched by order, since their content has changed, and
// each answer is rewritten only when it is asked for, with all that has been
// learned by then.
type Rehearsal struct {
	*Stamp
	Options journal.Options

	clockShift int64
	step       int
	// waiting are the live requests of this step that have not been matched, and next is the first of the next step.
	waiting []int
	next    int
	// liveIDs has the live request for each of the rehearsal's, or -1; ids is its inverse.
	liveIDs []int
	ids     map[int]int
	// held pairs what secret fields held, live and here, since a part of a secret is none of the table's.
	held        map[[2]string]bool
	unconfirmed []Unconfirmed
}

func (s *Stamp) rehearsal() *Rehearsal {
	r := &Rehearsal{Stamp: s, Options: s.live.Options, ids: map[int]int{}, held: map[[2]string]bool{}}
	r.Options.Entropy, r.Options.Start = s.key(r.Options.Entropy), r.writes(r.Options.Start)
	return r
}

// Len is the number of actions in the plan.
func (r *Rehearsal) Len() int { return len(r.live.Plan) }

func (r *Rehearsal) liveStep(index int) *journal.Step {
	if index < len(r.live.Steps) {
		return r.live.Steps[index]
	}
	return nil
}

func (r *Rehearsal) text(text string) string { return r.table.RewriteString(text, scrub.Strict) }

// Timing begins a step, and reports whether the live session came that far.
func (r *Rehearsal) Timing(index int) (timing journal.Timing, recorded bool) {
	for r.step, r.waiting = index, nil; r.next < len(r.exchanges) && r.exchanges[r.next].step == index; r.next++ {
		r.waiting = append(r.waiting, r.next)
	}
	live := r.liveStep(index)
	if live == nil {
		return timing, false
	}
	timing = journal.TimingOf(live)
	timing.At, timing.Entropy, timing.Secrets = timing.At+r.clockShift, r.key(timing.Entropy), nil
	for i, wake := range timing.Wakes {
		if broken := wake.Broken; broken != nil {
			timing.Wakes[i].Broken = &cassette.Failure{Code: broken.Code, Message: r.text(broken.Message)}
		}
	}
	if timing.Cut != nil {
		cut := *timing.Cut
		cut.Error.Message, cut.Writes, cut.Pages = r.text(cut.Error.Message), r.writes(cut.Writes), slices.Clone(cut.Pages)
		for i := range cut.Pages {
			cut.Pages[i].URL = r.text(cut.Pages[i].URL)
		}
		timing.Cut = &cut
	}
	return timing, true
}

func (r *Rehearsal) writes(live []journal.Write) (writes []journal.Write) {
	for _, w := range live {
		if w.Cookie != nil {
			cookie := *w.Cookie
			cookie.URL, cookie.Line, w.Cookie = r.text(cookie.URL), []byte(r.table.RewriteCookie(string(cookie.Line))), &cookie
		}
		if w.Storage != nil && w.Storage.Key != nil {
			change := host.Change{Area: w.Storage.Area, Key: new(r.text(*w.Storage.Key))}
			if w.Storage.Value != nil {
				change.Value = new(r.table.RewriteField(scrub.Field{Name: *w.Storage.Key, Value: *w.Storage.Value}))
			}
			w.Storage = &change
		}
		writes = append(writes, w)
	}
	return writes
}

// ID gives the rehearsal's id for a live request; -1 if it has made no such request.
func (r *Rehearsal) ID(live int) int {
	if id, made := r.ids[live]; made {
		return id
	}
	return -1
}

// take matches the rehearsal's next request with a waiting one, or with none if at is -1.
func (r *Rehearsal) take(at int) (live *exchange) {
	liveID := -1
	if at >= 0 {
		liveID = r.waiting[at]
		copy(r.waiting[1:], r.waiting[:at])
		live, r.ids[liveID], r.waiting = &r.exchanges[liveID], len(r.liveIDs), r.waiting[1:]
	}
	r.liveIDs = append(r.liveIDs, liveID)
	return live
}

func withoutQuery(url string) string {
	if end := strings.IndexAny(url, "?#"); end >= 0 {
		return url[:end]
	}
	return url
}

// match chooses the next waiting request, unless a later one is plainly this one.
func (r *Rehearsal) match(sent *journal.Sent) (at int) {
	for at, id := range r.waiting[:min(len(r.waiting), lookAhead)] {
		live := r.exchanges[id]
		if live.Method == sent.Method && string(r.table.Preview([]byte(withoutQuery(live.URL)), scrub.Strict)) == withoutQuery(sent.URL) {
			return at
		}
	}
	if len(r.waiting) > 0 && r.exchanges[r.waiting[0]].Method == sent.Method {
		return 0
	}
	return -1
}

// Play answers the rehearsal's next request.
func (r *Rehearsal) Play(sent *journal.Sent, request *http.Request) cassette.Answer {
	id, live := len(r.liveIDs), r.take(r.match(sent))
	if live == nil {
		r.note(fmt.Sprintf("cassette.records[%d]", id), "the live session did not send this request")
	} else {
		r.compareRequests(id, live.Sent, sent)
	}
	// Through a transport, so that a failure has just what a replay's will.
	return cassette.Exchange(cassette.Fixed(r.Answer(id)), request)
}

// withheld reports whether a step's traffic is left out: it was cut off while a page had a password.
func (r *Rehearsal) withheld() bool {
	live := r.liveStep(r.step)
	return live != nil && live.Cut != nil && r.firstPassword <= r.step
}

// Skip gives the next request of a step that was cut off.
func (r *Rehearsal) Skip(id int) (request host.Request, ok bool) {
	if len(r.waiting) == 0 {
		return request, false
	}
	live := r.take(0)
	request = host.Request{Method: live.Method, URL: r.text(live.URL), Body: r.table.Rewrite(live.Body, scrub.Strict)}
	if bare := withoutQuery(request.URL); r.withheld() && (bare != request.URL || len(request.Body) > 0) {
		request.URL, request.Body = bare, nil
		r.note(fmt.Sprintf("cassette.records[%d]", id), "its step was cut off, so its query and bodies are left out: they may hold a password in disguise")
	}
	return request, true
}

// digestHeaders would let anyone test a guess at what a body held.
var digestHeaders = []string{"etag", "content-md5", "digest", "content-digest", "repr-digest"}

// Answer gives the live answer to one of the rehearsal's requests, with stand-ins.
func (r *Rehearsal) Answer(id int) cassette.Answer {
	if r.liveIDs[id] < 0 {
		return cassette.Answer{Err: fault.New(cassette.FetchFailed, "fetch failed: the live session did not send this request")}
	}
	live := r.exchanges[r.liveIDs[id]]
	if live.answer == nil {
		return cassette.Record{Unanswered: true}.Answer()
	}
	if failure := live.answer.Err; failure != nil {
		return cassette.Answer{Err: fault.New(failure.Code, "%s", r.text(failure.Message))}
	}
	a := cassette.Answer{Status: live.answer.Status, StatusText: r.text(live.answer.StatusText), Body: r.table.Rewrite(live.answer.Body, scrub.Strict)}
	if r.withheld() && (withoutQuery(live.URL) != live.URL || len(live.Body) > 0) {
		a.Body = nil
	}
	changed := !bytes.Equal(a.Body, live.answer.Body)
	for _, h := range live.answer.Headers {
		switch name, value := h[0], h[1]; {
		case name == "set-cookie":
			h[1] = r.table.RewriteCookie(value)
		case changed && slices.Contains(digestHeaders, name):
			continue
		case name == "content-length" && value == strconv.Itoa(len(live.answer.Body)):
			h[1] = strconv.Itoa(len(a.Body))
		default:
			h[1] = r.table.RewriteField(scrub.Field{Name: name, Value: value})
		}
		a.Headers = append(a.Headers, h)
	}
	return a
}
