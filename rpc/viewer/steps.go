package viewer

import (
	"cmp"
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/hesod/hesod/internal/rawjson"
	"github.com/hesod/hesod/plat"
	"github.com/hesod/hesod/session"
	"github.com/hesod/hesod/session/journal"
)

// mostSummary is how many characters of an entry its row can use.
const mostSummary = 160

// entry is a row of the timeline: a step, or something that an agent did.
type entry struct {
	ID      string `json:"id"`
	Kind    string `json:"kind"` // step, agent, or aside for an agent's bookkeeping
	Label   string `json:"label"`
	Summary string `json:"summary"`
	Level   Level  `json:"level,omitempty"`
	Problem string `json:"problem,omitempty"`
	// Offset is the time since the first step, in milliseconds.
	Offset *int64      `json:"offset,omitempty"`
	Facts  [][2]string `json:"facts"`
	// Said is the blob of an agent's words, and JSON that of the entry as the plat has it.
	Said int `json:"said,omitempty"`
	JSON int `json:"json,omitempty"`

	look
	// Before is the last text that an earlier step has.
	Before int `json:"before,omitempty"`
	// Requests are the first of the step's, and the one past its last.
	Requests [2]int `json:"requests"`
}

// look is what a page showed.
type look struct {
	Title   string        `json:"title,omitempty"`
	Text    int           `json:"text,omitempty"`
	Console []consoleLine `json:"console,omitempty"`
}

type consoleLine struct {
	Level string `json:"level"`
	Text  string `json:"text"`
}

// Replay collects what a plat's pages showed while it was replayed.
type Replay struct {
	page     *Page
	looks    []look
	requests []int
}

// NewReplay begins a replay for a plat that will be added to the page.
func (p *Page) NewReplay() *Replay { return &Replay{page: p} }

// See takes the next step. It suits [session.Watching].
func (r *Replay) See(sight session.Sight) {
	seen := r.page.lookAt(sight.Page)
	if sight.Elsewhere {
		seen.Console = nil
	}
	r.looks, r.requests = append(r.looks, seen), append(r.requests, sight.Requests)
}

// lookAt reads a glimpse or a step's result, which have the same keys.
func (p *Page) lookAt(page json.RawMessage) look {
	seen := look{Title: textAt(page, "title"), Console: consoleOf(rawjson.Get(page, "console"))}
	if text := rawjson.Get(page, "text"); rawjson.KindOf(text) == rawjson.String {
		seen.Text = p.texts.add(textOf(text))
	}
	return seen
}

func consoleOf(encoded json.RawMessage) (console []consoleLine) {
	var lines []struct {
		Level string
		Args  []json.RawMessage
	}
	_ = json.Unmarshal(encoded, &lines) // what has another shape is still in the entry's JSON
	for _, line := range lines {
		words := make([]string, len(line.Args))
		for i, arg := range line.Args {
			words[i] = cmp.Or(textOf(arg), string(arg))
		}
		console = append(console, consoleLine{line.Level, strings.Join(words, " ")})
	}
	return console
}

func (r *record) steps(timings []journal.Timing, replay *Replay) (entries []entry) {
	var sent, before int
	for i, step := range decode[[]json.RawMessage](r, "steps") {
		e := r.describeStep(i, step)
		end := sent
		if i < len(timings) {
			e.Offset = new(timings[i].At - timings[0].At)
			e.Facts = append(e.Facts, [2]string{"Time", moment(timings[i].At)})
			end = sentBy(timings[i], sent)
		}
		if replay != nil && i < len(replay.looks) {
			e.look, end = replay.looks[i], replay.requests[i]
		} else {
			e.look = r.page.lookAt(rawjson.Get(step, "observed"))
		}
		e.Requests = [2]int{sent, min(max(end, sent), len(r.Requests))}
		e.Before, before, sent = before, cmp.Or(e.Text, before), e.Requests[1]
		entries = append(entries, e)
	}
	return entries
}

// sentBy counts the requests that the journal shows to have been sent by the
// end of a step. Only a replay knows of one whose answer came later.
func sentBy(timing journal.Timing, earlier int) int {
	sent := earlier
	if timing.Cut != nil {
		sent += timing.Cut.Requests
	}
	for _, wake := range timing.Wakes {
		if wake.Record != nil {
			sent = max(sent, *wake.Record+1)
		}
	}
	return sent
}

func (r *record) describeStep(index int, step json.RawMessage) entry {
	e := entry{ID: fmt.Sprint("step-", index), Kind: "step", Label: summarize(textAt(step, "verb")), Facts: [][2]string{}}
	e.Summary = summarize(strings.Join(arguments(rawjson.Get(step, "action")), " · "))
	if url := textAt(step, "url_after"); url != "" {
		e.Facts = append(e.Facts, [2]string{"URL", url})
	}
	switch textAt(step, "status") {
	case plat.StatusOK:
	case plat.StatusPartial:
		e.Level, e.Problem = Warning, "Partial: "+textAt(step, "partial_reason")
	default:
		e.Level, e.Problem = Bad, cmp.Or(textAt(step, "error_code"), "Failed")+": "+textAt(step, "error")
	}
	if rawjson.KindOf(step) == rawjson.Object {
		// These only count steps, and would make every step differ after one that was inserted.
		step = rawjson.Without(step, "index", "started_at", "finished_at")
	}
	e.JSON = r.page.blobs.add(string(step))
	return e
}

// arguments words an action for a row: "label Username", "value demo".
func arguments(action json.RawMessage) (words []string) {
	if rawjson.KindOf(action) != rawjson.Object {
		return nil
	}
	for key, value := range rawjson.Members(action) {
		switch name := string(key); name {
		case "verb", "may_fail":
		case "locator":
			words = append(words, arguments(value)...)
		case "url", "ref", "text", "label", "selector", "js":
			words = slices.Insert(words, 0, textOf(value))
		default:
			words = append(words, name+": "+textOf(value))
		}
	}
	return words
}

func summarize(text string) string {
	start := strings.Join(strings.Fields(fmt.Sprintf("%.*s", 4*mostSummary, text)), " ")
	if runes := []rune(start); len(runes) > mostSummary {
		return string(runes[:mostSummary]) + "…"
	}
	return start
}

func moment(unixMillis int64) string {
	return time.UnixMilli(unixMillis).UTC().Format("2006-01-02 15:04:05.000 UTC")
}
