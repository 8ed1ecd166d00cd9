package rpc

import (
	"context"
	"encoding/json"

	"github.com/hesod/hesod/internal/fault"
	"github.com/hesod/hesod/internal/rawjson"
	"github.com/hesod/hesod/internal/verb"
	"github.com/hesod/hesod/plat"
	"github.com/hesod/hesod/receipts"
)

type replayParams struct {
	source
	Plan bool `json:"plan,omitempty" help:"Give only the plan, as an array that stamp accepts."`
}

type stepLog struct {
	Source          string          `json:"source" help:"Where the plat was read from."`
	StartURL        string          `json:"start_url"`
	StepsCount      int             `json:"steps_count"`
	PlatHash        string          `json:"plat_hash"`
	CassetteRecords int             `json:"cassette_records" help:"How many requests it recorded."`
	Steps           json.RawMessage `json:"steps" help:"As the plat has them. None is run."`
}

func replayVerb() *verb.Verb {
	return verb.Define(verb.Spec{
		Name:     "replay",
		Summary:  "Show the steps that a plat recorded, without running or verifying anything.",
		Variants: append(verb.Gives[stepLog](""), verb.Gives[[]plat.Action]("plan")...),
		Topic:    verb.Plats,
		Examples: []string{
			"hesod replay orders.plat",
			"hesod replay --plan orders.plat > plan.json  # to edit and stamp again",
		},
		Command: &verb.Command{},
	}, showRecorded)
}

// showRecorded gives a stepLog, or a plan.
func showRecorded(ctx context.Context, params *replayParams) (any, error) {
	if params.Plan {
		course, _, err := parseSource(ctx, params.source, parseCourse)
		return course.Plan, err
	}
	recorded, name, err := parseSource(ctx, params.source, contentOf)
	if err != nil {
		return nil, err
	}
	log := &stepLog{Source: name, Steps: recorded["steps"]}
	var hasSteps, hasStart bool
	if log.StepsCount, hasSteps = arrayLength(log.Steps); !hasSteps {
		return nil, inSource(name, fault.Input("no_steps", "it has no `steps` array; `stamp` makes plats that have one"))
	}
	log.CassetteRecords, _ = arrayLength(receipts.Members(recorded["cassette"])["records"])
	log.PlatHash, _ = recorded.Text("plat_hash")
	if log.StartURL, hasStart = recorded.Text("input_url"); !hasStart {
		log.StartURL, _ = recorded.Text("url")
	}
	return log, nil
}

func arrayLength(value json.RawMessage) (length int, isArray bool) {
	if rawjson.KindOf(value) != rawjson.Array {
		return 0, false
	}
	for range rawjson.Elements(value) {
		length++
	}
	return length, true
}
