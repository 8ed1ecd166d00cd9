package viewer

import (
	"cmp"
	"encoding/json"
	"fmt"
	"strings"

	"github.com/hesod/hesod/adapters"
	"github.com/hesod/hesod/internal/rawjson"
	"github.com/hesod/hesod/rpc/transcript"
)

// agentRun is a [transcript.Transcript] whose events stay as the plat has them.
type agentRun struct {
	Engine, Model, Permissions, Prompt, Status, Text string

	ExitCode int `json:"exit_code"`
	Usage    adapters.Tokens
	Error    *adapters.Failure
	Events   []json.RawMessage
	Browser  transcript.Browser
}

func (a *agentRun) outcome() string {
	return fmt.Sprintf("%s · exit code %d · %d tokens in, %d out", a.Status, a.ExitCode, a.Usage.InputTokens, a.Usage.OutputTokens)
}

// weave puts steps and an agent's events in one order. Each keeps its own, whatever the calls claim.
func (r *record) weave(steps []entry, agent *agentRun) (entries []entry) {
	if agent == nil {
		return steps
	}
	taken := 0
	takeSteps := func(count int) {
		if count = min(count, len(steps)); count > taken {
			entries, taken = append(entries, steps[taken:count]...), count
		}
	}
	due := agent.attribute(steps) // how many steps come before each event
	takeSteps(agent.Browser.FirstStep)
	entries = append(entries, r.speech("prompt", "prompt", agent.Prompt))
	for i, event := range agent.Events {
		takeSteps(due[i])
		entries = append(entries, r.describeEvent(i, event))
	}
	takeSteps(len(steps))

	end := r.speech("outcome", summarize(agent.Status), agent.Text)
	end.Facts = append(end.Facts, [2]string{"Outcome", agent.outcome()})
	end.JSON = r.page.blobs.add(string(rawjson.Without(r.plat.Raw(transcript.Key), "events")))
	if agent.Error != nil {
		end.Level, end.Problem = Bad, agent.Error.Code+": "+agent.Error.Message
	}
	return append(entries, end)
}

// attribute says in each step who took it, and gives for an event the count of steps that were over by then.
func (a *agentRun) attribute(steps []entry) map[int]int {
	due, agents := map[int]int{}, map[int]bool{}
	for _, call := range a.Browser.Calls {
		if call.Step == nil {
			continue
		}
		agents[*call.Step] = true
		if call.ResultEvent != nil {
			due[*call.ResultEvent] = max(due[*call.ResultEvent], *call.Step+1)
		} else if call.CallEvent != nil {
			due[*call.CallEvent+1] = max(due[*call.CallEvent+1], *call.Step+1)
		}
	}
	for i := range steps {
		by := "the session's owner"
		if agents[i] {
			by = "the agent"
		}
		steps[i].Facts = append(steps[i].Facts, [2]string{"Taken by", by})
	}
	return due
}

func (r *record) speech(id, label, words string) entry {
	return entry{ID: id, Kind: "agent", Label: label, Summary: summarize(words), Said: r.page.blobs.add(words), Facts: [][2]string{}}
}

func (r *record) describeEvent(index int, event json.RawMessage) entry {
	field := func(key string) string { return textAt(event, key) }
	kind := adapters.Kind(field("kind"))
	words := cmp.Or(field("tool_output"), field("tool_input"), field("content"), field("error"), field("continuation_id"))
	label := strings.ReplaceAll(string(kind), "_", " ")
	switch kind {
	case adapters.Message:
		label = cmp.Or(field("role"), label)
	case adapters.Usage:
		words = cmp.Or(words, field("usage_delta"))
	}
	e := r.speech(fmt.Sprint("event-", index), summarize(label), words)
	if tool := cmp.Or(textAt(rawjson.Get(event, "metadata"), "mcp_tool"), field("tool_name")); tool != "" && kind == adapters.ToolCall {
		e.Summary = summarize(tool + " " + e.Summary)
	}
	if kind == adapters.Usage || kind == adapters.Status || kind == adapters.Continuation || field("fragment") == "true" {
		e.Kind = "aside"
	}
	if kind == adapters.Error || field("error") != "" {
		e.Level, e.Problem = Bad, cmp.Or(field("error"), "The engine reported an error.")
	}
	for _, fact := range [][2]string{{"Tool", field("tool_name")}, {"Time", field("timestamp")}} {
		if fact[1] != "" {
			e.Facts = append(e.Facts, fact)
		}
	}
	e.JSON = r.page.blobs.add(string(event))
	return e
}
