package plat

import (
	"encoding/json"
	"reflect"
	"strings"
	"testing"

	"github.com/hesod/hesod/internal/fault"
)

func TestParsePlan(t *testing.T) {
	const plan = `[{"url":"u","verb":"open"},{"extra":[1],"verb":"com.example.x"}]`
	for _, text := range []string{plan, "\ufeff" + plan + "\r\n", `{"title":"","plan":` + plan + `}`} {
		actions := must(ParsePlan([]byte(text)))
		if got := must(json.Marshal(actions)); string(got) != plan || actions[1].Verb != "com.example.x" {
			t.Errorf("%s: got %s", text, got)
		}
	}
}

func TestPlanMistakesSayWhere(t *testing.T) {
	for text, want := range map[string]string{
		"[\n{\"verb\":\"open\"},\n]":        "line 3",
		`[{"verb":"open","verb":"click"}]`:  `repeated key "verb"`,
		`[{"verb":"open"},{"Verb":"fill"}]`: "step 1",
		`["open"]`:                          "step 0",
		`[{"verb":1}]`:                      "step 0",
		`{"Plan":[]}`:                       "has none",
		`{"plan":null}`:                     "not null",
		`7`:                                 "not a number",
	} {
		if _, err := ParsePlan([]byte(text)); err == nil || !strings.Contains(err.Error(), want) || !fault.From(err).BadInput {
			t.Errorf("%s: got %v, want %s", text, err, want)
		}
	}
}

func TestAStepSurvivesAPlat(t *testing.T) {
	step := NewStep(500, must(ParsePlan([]byte(`[{"verb":"back"}]`)))[0], "u")
	p := New()
	check(p.Set("step", step))
	const want = `{"action":{"verb":"back"},"finished_at":"1970-01-01T00:00:01.001Z","index":500,` +
		`"started_at":"1970-01-01T00:00:01.000Z","status":"ok","url_after":"u","url_before":"u","verb":"back"}`
	var again Step
	if must(p.Get("step", &again)); string(p.Raw("step")) != want || !reflect.DeepEqual(again, step) {
		t.Errorf("got %s, then %+v", p.Raw("step"), again)
	}
}
