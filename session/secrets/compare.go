package secrets

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"github.com/hesod/hesod/internal/fault"
	"github.com/hesod/hesod/internal/rawjson"
	"github.com/hesod/hesod/internal/scrub"
	"github.com/hesod/hesod/session/journal"
)

// UnconfirmedKey is the member of a plat that lists what is [Unconfirmed].
const UnconfirmedKey = "unconfirmed"

const (
	// mostInResult bounds the entries for one result, since one change can move all that follows.
	mostInResult = 8
	// deepestPath bounds how closely a difference is placed.
	deepestPath = 32
	differs     = "the live session had something else here"
)

// Unconfirmed is a place where a plat differs from the live session by more than
// stand-ins. It never quotes the live side, which may be a secret in disguise.
type Unconfirmed struct {
	Path string `json:"path" help:"The place in the plat that differs from the live session."`
	Note string `json:"note"`
}

func (r *Rehearsal) note(path, note string) {
	r.unconfirmed = append(r.unconfirmed, Unconfirmed{path, note})
}

func cookieFields(header string) (fields []scrub.Field) {
	for pair := range strings.SplitSeq(header, "; ") {
		fields = append(fields, scrub.CookieField(pair))
	}
	return fields
}

func headerFields(headers [][2]string) (fields []scrub.Field) {
	for _, h := range headers {
		if h[0] != "referer" { // it repeats a URL that has been compared
			fields = append(fields, scrub.HeaderFields(h[0], h[1])...)
		}
	}
	return fields
}

func bodyFields(sent *journal.Sent) []scrub.Field {
	return scrub.BodyFields(header(sent.Headers, "content-type"), sent.Body)
}

func (r *Rehearsal) compareRequests(id int, live, sent *journal.Sent) {
	// A cookie that script has just set must be learned before the server echoes it. Its write is compared later.
	r.table.ReconcileFields(cookieFields(live.Cookie), cookieFields(sent.Cookie))
	for _, part := range []struct {
		name       string
		live, sent []scrub.Field
	}{
		{"url", scrub.URLFields(live.URL), scrub.URLFields(sent.URL)},
		{"request_body", bodyFields(live), bodyFields(sent)},
		{"request_headers", headerFields(live.Headers), headerFields(sent.Headers)},
	} {
		if !r.table.ReconcileFields(part.live, part.sent) {
			r.note(fmt.Sprintf("cassette.records[%d].%s", id, part.name), differs)
		}
	}
}

// written lists what a step's scripts stored.
func written(step *journal.Step) (fields []scrub.Field) {
	for _, event := range step.Events {
		switch w := event.Wrote; {
		case w == nil:
		case w.Cookie != nil && w.Cookie.Script:
			fields = append(fields, scrub.CookieField(string(w.Cookie.Line)))
		case w.Storage != nil && w.Storage.Key != nil && w.Storage.Value != nil:
			fields = append(fields, scrub.Field{Value: *w.Storage.Key}, scrub.Field{Name: *w.Storage.Key, Value: *w.Storage.Value})
		}
	}
	return fields
}

func outcome(step *journal.Step) string {
	failure := cmp.Or(step.Err, step.Shortfall, &fault.Error{})
	return failure.Code + ": " + failure.Message
}

// Compare holds the step that has just been rehearsed against the live one.
func (r *Rehearsal) Compare(step *journal.Step) {
	path, live := fmt.Sprintf("steps[%d]", r.step), r.liveStep(r.step)
	if live == nil {
		r.note(path, "the live session ended before this step")
		return
	}
	if len(r.waiting) > 0 {
		r.note(path, fmt.Sprintf("the live session sent %d more requests", len(r.waiting)))
	}
	for i := range min(len(live.Typed), len(step.Typed)) {
		r.held[[2]string{live.Typed[i].Value, step.Typed[i].Value}] = true
		if was := r.table.Lookup(live.Typed[i].Value); was != nil {
			r.table.ReconcileFields([]scrub.Field{{Value: was.Value}}, []scrub.Field{{Value: step.Typed[i].Value}})
		}
	}
	if !r.table.ReconcileFields(written(live), written(step)) {
		r.note(path, "the live page stored other cookies or items")
	}
	if !r.table.ReconcileFields(scrub.URLFields(live.URLAfter), scrub.URLFields(step.URLAfter)) {
		r.note(path+".url_after", differs)
	}
	if !r.table.Reconcile(outcome(live), outcome(step)) {
		r.note(path+".status", differs)
	} else {
		r.compareJSON(path+".observed", live.Result, step.Result, len(r.unconfirmed)+mostInResult)
	}
}

// CompareFinal ends a rehearsal that has taken this many steps, on the page described.
func (r *Rehearsal) CompareFinal(steps int, final json.RawMessage) {
	if more := len(r.live.Steps) - steps; more > 0 {
		r.note("steps", fmt.Sprintf("the live session went on for %d more steps", more))
	}
	r.compareJSON("", r.live.Final, final, len(r.unconfirmed)+mostInResult)
}

// compareJSON notes where two values differ, until there are limit entries.
func (r *Rehearsal) compareJSON(path string, live, replayed []byte, limit int) {
	// A byte count follows from its text, and a stand-in is ASCII where its secret may not be.
	if bytes.Equal(live, replayed) || strings.HasSuffix(path, ".byte_count") || len(r.unconfirmed) >= limit {
		return
	}
	same := rawjson.KindOf(live) == rawjson.KindOf(replayed)
	if same {
		switch kind := rawjson.KindOf(live); {
		case kind == rawjson.String:
			pair := [2]string{string(rawjson.Text(live)), string(rawjson.Text(replayed))}
			same = r.held[pair] || r.table.Reconcile(pair[0], pair[1])
		case kind != rawjson.Object && kind != rawjson.Array, strings.Count(path, ".")+strings.Count(path, "[") > deepestPath:
			same = r.table.Reconcile(string(live), string(replayed))
		default:
			a, b := children(live), children(replayed)
			if same = slices.EqualFunc(a, b, func(a, b child) bool { return r.table.Reconcile(a.path, b.path) }); same {
				for i := range a {
					r.compareJSON(path+b[i].path, a[i].value, b[i].value, limit)
				}
			}
		}
	}
	if !same {
		r.note(cmp.Or(strings.TrimPrefix(path, "."), "tree"), differs)
	}
}

// child is a member or an element, and the step of a path that leads to it.
type child struct {
	path  string
	value []byte
}

func children(container []byte) (list []child) {
	if rawjson.KindOf(container) == rawjson.Array {
		for value := range rawjson.Elements(container) {
			list = append(list, child{fmt.Sprintf("[%d]", len(list)), value})
		}
		return list
	}
	for key, value := range rawjson.Members(container) {
		list = append(list, child{"." + string(key), value})
	}
	return list
}
