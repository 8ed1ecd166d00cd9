package journal

import (
	"slices"

	"github.com/hesod/hesod/cassette"
	"github.com/hesod/hesod/internal/fault"
	"github.com/hesod/hesod/plat"
	"github.com/hesod/hesod/session/pages"
)

const (
	// LargestSeed is the largest integer that JSON keeps exactly.
	LargestSeed = 1<<53 - 1
	// EntropySize is the length of Options.Entropy.
	EntropySize = 32
)

// Recording is all that a replay needs.
type Recording struct {
	Plan     []plat.Action
	Cassette cassette.Cassette
	Timeline
	// FromHeso says that heso made it, so that it has no timing and its cassette follows heso's rules.
	FromHeso bool
	// Source, if set, is the plat that it was read from, whose cassette a replay may share.
	Source *plat.Plat
}

// Timeline is a plat's "journal" member: what heso's format has no place for.
type Timeline struct {
	Options
	// Steps has an entry for each step of the plan that ran.
	Steps []Timing `json:"steps"`
}

// Timing is the part of a step that came from the clock and the order of responses.
type Timing struct {
	At      int64  `json:"at"`
	Entropy []byte `json:"entropy,omitempty"`
	Awaits  int    `json:"awaits,omitempty"`
	Wakes   []Wake `json:"wakes,omitempty"`
	Cut     *Cut   `json:"cut,omitempty"`
	// Secrets has a stand-in for each secret that the step names.
	Secrets map[string]pages.Secret `json:"secrets,omitempty"`
}

// TimingOf takes a step's timing out of it.
func TimingOf(step *Step) Timing {
	timing := Timing{At: step.At, Entropy: step.Entropy, Awaits: step.Awaits, Cut: step.Cut, Secrets: step.Secrets}
	for _, event := range step.Events {
		if event.Woke != nil {
			timing.Wakes = append(timing.Wakes, event.Woke.Wake)
		}
	}
	return timing
}

// Record turns a journal into a recording.
func Record(options Options, steps []*Step) *Recording {
	r := &Recording{Timeline: Timeline{Options: options}}
	var recorder cassette.Recorder
	for _, step := range steps {
		for _, event := range step.Events {
			if sent := event.Sent; sent != nil {
				recorder.Begin(sent.Method, sent.URL, sent.Body)
			}
			if woke := event.Woke; woke != nil && woke.Record != nil {
				recorder.Finish(*woke.Record, woke.Answer)
			}
		}
		r.Plan, r.Steps = append(r.Plan, step.Action), append(r.Steps, TimingOf(step))
	}
	r.Cassette = recorder.Cassette()
	return r
}

// Read takes the recording out of a plat, of this engine's or of heso's.
func Read(p *plat.Plat) (r *Recording, err error) {
	r = &Recording{}
	if r.Plan, err = p.Plan(); err != nil {
		return nil, err
	}
	if !p.Has("cassette") {
		return nil, fault.Input("no_cassette", "the plat has no `cassette` to replay from; only `stamp` and `session.stamp` record one")
	}
	if r.Cassette, err = p.Cassette(); err != nil {
		return nil, err
	}
	var maker pages.Identity
	for _, member := range []struct {
		key  string
		into any
	}{{"engine", &maker}, {"journal", &r.Timeline}, {"seed", &r.Seed}} {
		if _, err := p.Get(member.key, member.into); err != nil {
			return nil, err
		}
	}
	switch {
	case maker.Name != pages.Engine.Name:
		r.FromHeso = true
		r.Timeline = Timeline{Options{Seed: r.Seed, UserAgent: "heso/" + maker.Version, Heso: true}, make([]Timing, len(r.Plan))}
	case maker != pages.Engine:
		return nil, fault.Input("unsupported_version", "the plat has format version %s, and this release replays version %s", maker.Version, pages.Engine.Version)
	case !isKey(r.Entropy) || slices.ContainsFunc(r.Steps, func(t Timing) bool { return !isKey(t.Entropy) }):
		return nil, fault.Input("invalid_journal", "`journal.entropy` must be %d bytes", EntropySize)
	}
	return r, r.Limits.CheckRecorded()
}

func isKey(entropy []byte) bool { return entropy == nil || len(entropy) == EntropySize }
