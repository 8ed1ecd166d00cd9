package viewer

import (
	"encoding/json"
	"strings"

	"github.com/hesod/hesod/internal/rawjson"
	"github.com/hesod/hesod/plat"
	"github.com/hesod/hesod/rpc/transcript"
	"github.com/hesod/hesod/session/journal"
	"github.com/hesod/hesod/session/secrets"
)

// record is one plat, as the script reads it.
type record struct {
	Name    string   `json:"name"`
	Verdict *Verdict `json:"verdict"`
	// Notes say which members could not be read.
	Notes    []string    `json:"notes"`
	Facts    [][2]string `json:"facts"`
	Entries  []entry     `json:"entries"`
	Requests []request   `json:"requests"`
	// Final is the last page, as far as the plat itself holds it.
	Final look `json:"final"`
	// Members are those that are shown nowhere else in full.
	Members []member `json:"members"`

	page *Page
	plat *plat.Plat
	read map[string]bool
}

type member struct {
	Key  string `json:"key"`
	JSON int    `json:"json"`
}

// Add puts a plat on the page, and completes its verdict. The replay is nil if there was none.
func (p *Page) Add(name string, of *plat.Plat, verdict *Verdict, replay *Replay) {
	r := &record{Name: name, Verdict: verdict, Notes: []string{}, Members: []member{}, page: p, plat: of, read: map[string]bool{}}
	verdict.Unconfirmed = orEmpty(decode[[]secrets.Unconfirmed](r, secrets.UnconfirmedKey))
	verdict.conclude()

	timings := decode[struct{ Steps []journal.Timing }](r, "journal").Steps
	delete(r.read, "journal")
	r.addRequests(timings)
	steps := r.steps(timings, replay)
	agent := decode[*agentRun](r, transcript.Key)
	r.Entries = orEmpty(r.weave(steps, agent))
	r.Final = r.finalPage()
	r.addFacts(timings, agent)
	for _, key := range of.Keys() {
		if !r.read[key] {
			r.Members = append(r.Members, member{key, p.blobs.add(string(of.Raw(key)))})
		}
	}
	p.records, p.plats = append(p.records, r), append(p.plats, of)
}

// decode reads a member. One of the wrong shape is noted, and left to be shown as it is.
func decode[T any](r *record, key string) (value T) {
	if _, err := r.plat.Get(key, &value); err != nil {
		r.Notes = append(r.Notes, err.Error())
		return *new(T)
	}
	r.read[key] = true
	return value
}

func (r *record) addFacts(timings []journal.Timing, agent *agentRun) {
	r.Facts = [][2]string{}
	add := func(name string, values ...string) {
		if value := strings.TrimSpace(strings.Join(values, " ")); value != "" {
			r.Facts = append(r.Facts, [2]string{name, value})
		}
	}
	top := func(key string) string { return textOf(r.plat.Raw(key)) }
	add("Error", top("error"))
	if len(timings) > 0 {
		add("Began", moment(timings[0].At))
	}
	add("First URL", top("input_url"))
	add("Last URL", top("url"))
	if agent != nil {
		add("Agent", agent.Engine, agent.Model)
		add("Permissions", agent.Permissions)
		add("Outcome", agent.outcome())
	}
	add("Made by", textAt(r.plat.Raw("engine"), "name"), textAt(r.plat.Raw("engine"), "version"))
	add("Lineage", top("lineage"))
}

type section struct {
	Heading, Intro string
	Children       []section
}

func (s section) writeTo(text *strings.Builder) {
	for _, part := range []string{s.Heading, s.Intro} {
		if part != "" {
			text.WriteString(part + "\n")
		}
	}
	for _, child := range s.Children {
		child.writeTo(text)
	}
}

// finalPage falls back on the outline, which has the start of each section.
func (r *record) finalPage() look {
	text := textOf(r.plat.Raw("text"))
	var tree struct{ Root section }
	if text == "" && json.Unmarshal(r.plat.Raw("tree"), &tree) == nil {
		var outline strings.Builder
		tree.Root.writeTo(&outline)
		text = outline.String()
	}
	final := look{Title: textOf(r.plat.Raw("title")), Console: consoleOf(r.plat.Raw("console"))}
	if text != "" {
		final.Text = r.page.texts.add(text)
	}
	return final
}

// textOf gives a string's text, any other value's JSON, and "" for null or nothing.
func textOf(value json.RawMessage) string {
	switch {
	case len(value) == 0 || string(value) == "null":
		return ""
	case rawjson.KindOf(value) == rawjson.String:
		return string(rawjson.Text(value))
	}
	return string(value)
}

func textAt(value json.RawMessage, key string) string { return textOf(rawjson.Get(value, key)) }
