package secrets

import (
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/hesod/hesod/internal/rawjson"
	"github.com/hesod/hesod/internal/scrub"
	"github.com/hesod/hesod/plat"
	"github.com/hesod/hesod/session/journal"
	"github.com/hesod/hesod/session/pages"
)

// substitute is what takes the place of a given text.
type substitute struct {
	field, standIn string
	// name is set if the plan is to ask for it by name.
	name string
}

// unnamed is the name of a substitute until nameSubstitutes has chosen one.
const unnamed = "?"

func (s *Stamp) substitute(g given, standIn string, byName bool) {
	sub := substitute{field: g.field, standIn: standIn}
	if byName {
		sub.name = unnamed
	}
	s.typing[g.step] = append(s.typing[g.step], sub)
}

// nameSubstitutes calls them PASSWORD, PASSWORD_2 and so on, or CODE if they are digits, around the plan's own names.
func (s *Stamp) nameSubstitutes() {
	taken, nameOf, counts := map[string]bool{}, map[string]string{}, map[string]int{}
	for _, action := range s.live.Plan {
		for _, name := range Names(action) {
			taken[strings.ToUpper(name)] = true
		}
	}
	for _, step := range slices.Sorted(maps.Keys(s.typing)) {
		for i := range s.typing[step] {
			sub := &s.typing[step][i]
			for sub.name == unnamed && nameOf[sub.standIn] == "" {
				name := "PASSWORD"
				if strings.Trim(sub.standIn, "0123456789 -") == "" {
					name = "CODE"
				}
				if counts[name]++; counts[name] > 1 {
					name = fmt.Sprint(name, "_", counts[name])
				}
				if !taken[name] {
					nameOf[sub.standIn] = name
				}
			}
			if sub.name == unnamed {
				sub.name = nameOf[sub.standIn]
			}
		}
	}
}

// Names lists the secrets that an action asks for.
func Names(action plat.Action) (names []string) {
	if name := rawjson.GetText(action.JSON, "secret"); name != "" {
		names = append(names, name)
	}
	return append(names, slices.Sorted(maps.Values(secretFields(action.JSON)))...)
}

func secretFields(action json.RawMessage) map[string]string {
	fields := map[string]string{}
	if named := rawjson.Get(action, "secret_field"); named != nil {
		_ = json.Unmarshal(named, &fields) // its step's params say if it has another shape
	}
	return fields
}

// Action gives an action of the plan with stand-ins, and those that it asks for by name.
func (r *Rehearsal) Action(index int) (action plat.Action, supplied map[string]pages.Secret) {
	action, supplied = r.live.Plan[index], map[string]pages.Secret{}
	rewritten := json.RawMessage("{}")
	for key, value := range rawjson.Members(action.JSON) {
		if name := string(key); scriptKeys[name] {
			value = r.table.RewriteJSON(value, scrub.Script)
		} else if name != "verb" && name != "secret" && name != "secret_field" {
			value = r.table.RewriteJSON(value, scrub.Strict)
		}
		rewritten = rawjson.With(rewritten, string(key), value)
	}
	for _, sub := range r.typing[index] {
		rewritten = sub.apply(action.Verb, rewritten)
		if sub.name != "" {
			supplied[sub.name] = pages.Secret{Value: sub.standIn, Given: true}
		}
	}
	for name, secret := range cmp.Or(r.liveStep(index), &journal.Step{}).Secrets {
		secret.Value = r.password(index, secret.Value, "").StandIn
		supplied[name] = secret
	}
	action.JSON = rewritten
	return action, supplied
}

func (sub substitute) apply(verb string, action json.RawMessage) json.RawMessage {
	switch {
	case verb == "press":
		return rawjson.Replace(action, "key", sub.standIn)
	case verb == "fill" && sub.name == "":
		return rawjson.Replace(action, "value", sub.standIn)
	case verb == "fill":
		return rawjson.Replace(rawjson.Without(action, "value"), "secret", sub.name)
	}
	for _, key := range []string{"field", "data"} {
		if values := rawjson.Get(action, key); rawjson.Get(values, sub.field) != nil {
			values = rawjson.Without(values, sub.field)
			if sub.name == "" {
				values = rawjson.With(values, sub.field, sub.standIn)
			}
			action = rawjson.Replace(action, key, values)
		}
	}
	if sub.name == "" {
		return action
	}
	fields := secretFields(action)
	fields[sub.field] = sub.name
	return rawjson.Replace(action, "secret_field", fields)
}
