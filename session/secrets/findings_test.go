package secrets

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"reflect"
	"slices"
	"testing"

	"github.com/hesod/hesod/cassette"
	"github.com/hesod/hesod/engine/host"
	"github.com/hesod/hesod/internal/scrub"
	"github.com/hesod/hesod/plat"
	"github.com/hesod/hesod/session/journal"
	"github.com/hesod/hesod/session/pages"
)

// randomSession draws its secrets from a few, so that they meet under different names and kinds.
type randomSession struct {
	*rand.Rand
	requests int
	// unsent has the rest of each open request's body, and begun those whose headers have come.
	unsent map[int]string
	begun  map[int]bool
}

func (s *randomSession) pick(choices ...string) string { return choices[s.IntN(len(choices))] }

func (s *randomSession) value() string {
	return s.pick("en", "ada", "shop.test", "hunter2", fmt.Sprintf("Vb72kQx91mZLr04TtYw8sK%02d", s.IntN(30)))
}

func (s *randomSession) action(step *journal.Step) {
	text, secret := s.value(), s.IntN(2) == 0
	verb, params := "read", ""
	switch s.IntN(6) {
	case 0:
		verb, params = "fill", fmt.Sprintf(`,"ref":"@e1","value":%q`, text)
		if s.IntN(4) > 0 {
			step.Typed = []pages.Typed{{Secret: secret, Text: text, Value: text}}
		}
	case 1:
		key := s.pick("a", "b", "7")
		verb, params, step.Typed = "press", fmt.Sprintf(`,"ref":"@e1","key":%q`, key), []pages.Typed{{Secret: true, Text: key, Value: s.pick(key, "ab"+key)}}
	case 2:
		verb, params = "navigate", fmt.Sprintf(`,"url":"http://shop.test/?%s=%s"`, s.pick("token", "q"), text)
	case 3:
		verb, params, step.Secrets = "fill", `,"ref":"@e1","secret":"PIN"`, map[string]pages.Secret{"PIN": {Value: text}}
	}
	step.Action = plat.Action{Verb: verb, JSON: fmt.Appendf(nil, `{"verb":%q%s}`, verb, params)}
}

func (s *randomSession) step() *journal.Step {
	step := &journal.Step{URLAfter: "http://" + s.pick("shop.test", "tea.test") + "/"}
	if s.action(step); s.IntN(8) == 0 {
		step.Cut = &journal.Cut{}
	}
	for range s.IntN(3) {
		body := fmt.Appendf(nil, "%s=%s", s.pick("password", "q"), s.value())
		step.Events = append(step.Events, journal.Event{Sent: &journal.Sent{Request: host.Request{URL: step.URLAfter + "?x=" + s.value(), Body: body}}})
		s.unsent[s.requests] = fmt.Sprintf(`{%q:%q}`, s.pick("access_token", "code", "title"), s.value())
		s.requests++
	}
	group := journal.GroupState{}
	for _, id := range slices.Sorted(maps.Keys(s.unsent)) {
		if s.IntN(3) > 0 {
			step.Events = append(step.Events, journal.Event{Woke: s.answer(id)})
		}
		if s.unsent[id] == "" || s.IntN(10) == 0 {
			delete(s.unsent, id)
		} else {
			group.Flights = append(group.Flights, journal.OpenRequest{ID: id})
		}
	}
	step.After.Groups = []journal.GroupState{group}
	return step
}

func (s *randomSession) answer(id int) *journal.Woke {
	rest := s.unsent[id]
	size := min(len(rest), 1+s.IntN(2*len(rest)))
	woke := &journal.Woke{Wake: journal.Wake{Record: &id, Part: journal.Part{More: size < len(rest)}}, Answer: cassette.Answer{Body: []byte(rest[:size])}}
	if !s.begun[id] {
		woke.Answer.Headers = [][2]string{{"content-type", "application/json"}, {"set-cookie", s.pick("sid", "lang") + "=" + s.value()}}
	}
	s.unsent[id], s.begun[id] = rest[size:], true
	return woke
}

func byValue(table *scrub.Table) map[string]string {
	table.MaskAll(pages.Mask)
	described := map[string]string{}
	for _, secret := range table.Findings().Secrets {
		described[secret.Value] = fmt.Sprint(secret)
	}
	return described
}

func TestASearchThatGoesOnFindsWhatAWholeOneDoes(t *testing.T) {
	for seed := range uint64(300) {
		s := &randomSession{Rand: rand.New(rand.NewPCG(seed, 1)), unsent: map[int]string{}, begun: map[int]bool{}}
		var live Live
		var kept []byte
		if seed%2 == 0 {
			live.Options.Entropy = []byte{1}
		}
		for range 8 {
			searched := len(live.Steps)
			for range s.IntN(4) {
				step := s.step()
				live.Steps, live.Plan = append(live.Steps, step), append(live.Plan, step.Action)
			}
			masker, next, err := NewMasker(live.Options, kept, live.Steps[searched:])
			if kept = next; err != nil {
				t.Fatal(err)
			}
			whole, _, _ := NewMasker(live.Options, nil, live.Steps)
			got, plain := byValue(masker.table), collect(live).table
			addRestyled(plain)
			if want := byValue(plain); !reflect.DeepEqual(got, want) || !reflect.DeepEqual(byValue(whole.table), want) {
				t.Fatalf("seed %d, after %d steps\n got %v\nwant %v", seed, len(live.Steps), got, want)
			}
		}
	}
}

func TestDamagedFindingsAreAnError(t *testing.T) {
	if _, _, err := NewMasker(journal.Options{}, []byte("damaged"), nil); err == nil {
		t.Error("they were taken for none")
	}
}
