package plat

import (
	"bytes"
	"encoding/json"
	"slices"

	"github.com/hesod/hesod/internal/fault"
	"github.com/hesod/hesod/internal/rawjson"
	"github.com/hesod/hesod/receipts"
)

// Action is one entry of a plan. This package does not know which verbs exist
// or what they take.
type Action struct {
	Verb string
	// JSON is the whole entry, its "verb" included.
	JSON json.RawMessage
}

// MarshalJSON gives the entry unchanged.
func (a Action) MarshalJSON() ([]byte, error) { return a.JSON.MarshalJSON() }

// UnmarshalJSON reads one entry.
func (a *Action) UnmarshalJSON(data []byte) error {
	canonical, err := receipts.Canonicalize(data)
	if err != nil {
		return err
	}
	*a, err = parseAction(canonical)
	return err
}

// ParsePlan reads an array of actions, any object that has one as "plan", or a
// trace fingerprint. Faults name their line, or their step counted from 0.
func ParsePlan(data []byte) ([]Action, error) {
	canonical, err := receipts.ParseValue(data)
	if err != nil {
		return nil, err
	}
	switch members := receipts.Members(canonical); {
	case KindOf(members) == KindActionHash:
		return fingerprintPlan(members)
	case members != nil:
		return Of(members).Plan()
	}
	return parseActions(canonical)
}

// Plan gives the plat's actions, as ParsePlan would.
func (p *Plat) Plan() ([]Action, error) {
	switch {
	case p.Has("plan"):
	case p.Has("agent"):
		return nil, fault.Input(NoPlan, "this plat has no `plan`: its agent opened no page")
	case p.Has(hashKey):
		return nil, fault.Input(NoPlan, "this plat has no `plan`: it is one result, which `verify` checks; `stamp` and `session.stamp` record plats that can be run again")
	default:
		return nil, fault.Input(NoPlan, "expected an array of actions, or an object with a `plan`; this object has none")
	}
	return parseActions(p.Raw("plan"))
}

func parseActions(canonical []byte) ([]Action, error) {
	if kind := rawjson.KindOf(canonical); kind != rawjson.Array {
		return nil, fault.Input(InvalidPlan, "a plan is an array of actions, not %s", kind)
	}
	entries := slices.Collect(rawjson.Elements(canonical))
	actions := make([]Action, len(entries))
	for i, entry := range entries {
		var err error
		// A copy, or the action would keep a whole plat's memory alive.
		if actions[i], err = parseAction(bytes.Clone(entry)); err != nil {
			return nil, fault.Input(InvalidPlan, "step %d: %v", i, err).With("step", i)
		}
	}
	return actions, nil
}

// parseAction does not quote the entry in its fault: it may hold a password.
func parseAction(canonical []byte) (Action, error) {
	verb, _ := receipts.Members(canonical).Text("verb")
	if verb == "" {
		return Action{}, fault.Input(InvalidPlan, `an action is an object with a "verb", such as {"verb":"click","ref":"@e1"}`)
	}
	return Action{verb, canonical}, nil
}
