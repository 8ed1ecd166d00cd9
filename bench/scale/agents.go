//go:build linux

package main

import (
	"fmt"
	"os"
	"os/exec"
	"strings"
)

func agentCases() group {
	return group{"agents", []benchmark{
		agentCase("long transcript", 10_000, "events", func(n int) string { return repeat(n, agentMessage(sentence)) }),
		agentCase("long line", 10, "MB", func(n int) string { return agentMessage(strings.Repeat(sentence, n*1e6/len(sentence))) }),
	}}
}

func agentMessage(text string) string {
	return `{"type":"item.completed","item":{"id":"m¤","type":"agent_message","text":"` + text + `"}}` + "\n"
}

// stallingPrompt has the stand-in say one thing and then wait to be ended.
const stallingPrompt = "stall"

// installAgent puts a stand-in for codex on the trial's PATH. It answers a prompt with these lines.
func (t *trial) installAgent(lines string) {
	output := `{"type":"thread.started","thread_id":"t"}` + "\n" + lines + `{"type":"turn.completed","usage":{"input_tokens":1,"output_tokens":1}}` + "\n"
	check(os.WriteFile(t.path("lines"), []byte(output), 0o600))
	script := fmt.Sprintf(`#!/bin/sh
[ "$1" = --version ] && echo codex 1.2.3 && exit
read -r prompt
[ "$prompt" = %s ] && echo '%s' && exec '%s' 600
exec '%s' lines
`, stallingPrompt, agentMessage("Wait."), must(exec.LookPath("sleep")), must(exec.LookPath("cat")))
	check(os.WriteFile(t.path("codex"), []byte(script), 0o700))
}

func agentCase(name string, usual int, unit string, lines func(n int) string) benchmark {
	return benchmark{name, usual, unit, func(t *trial, n int) {
		t.installAgent(lines(n))
		t.measureCommand("codex", "lines", "out", "codex", "go")
		t.measureCommand("codex --stamp", "agent.plat", "out", "codex", "go", "--stamp", "agent.plat")
		t.measureCommand("run", "agent.plat", "out", "run", "agent.plat")
		t.measureCommand("verify", "agent.plat", "out", "verify", "agent.plat")
	}}
}
