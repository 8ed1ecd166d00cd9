//go:build linux

package main

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
)

// doorSession is the session of the commands. Other doors use their connection's own.
const doorSession = "doors"

// A doorCall is one call, as each kind of door spells it.
type doorCall struct {
	Verb   string `json:"verb"`
	Params object `json:"params"`
	// Until is the notification of the run with which the call counts as done, if its reply does not.
	Until string `json:"until"`
	// command is nil if no command does this.
	command []string
	// want is in the method's result.
	want string
	// detail tells apart the rows of one verb.
	detail string
}

const (
	untilEvent = "agent.event"
	untilExit  = "agent.exit"
)

// namesRun says that the door must fill in the id of the latest run.
func (c doorCall) namesRun() bool { return c.Params["run_id"] != nil }

// isTool is false for what streams, which an MCP tool cannot, and for the methods that are about other methods.
func (c doorCall) isTool() bool {
	return c.Until == "" && c.Verb != "batch" && c.Verb != "command" && c.Verb != "rpc.discover"
}

func alone(verb, want string, params object, args ...string) doorCall {
	return doorCall{Verb: verb, Params: params, command: append([]string{verb}, args...), want: want}
}

func methodOnly(verb, want string, params object) doorCall {
	return doorCall{Verb: verb, Params: params, want: want}
}

const doorForm = `<h1>Start</h1><form action=/ method=get><input id=q name=q><input id=c type=checkbox>` +
	`<input id=f type=file></form><button id=b onclick="this.textContent = 'Pressed'">Press</button>`

// doorCalls gives all the rounds, each of which has every verb, on inputs of some size.
func doorCalls(t *trial, kilobytes int) (calls []doorCall) {
	t.serveSearch(kilobytes)
	browsing, supervising := browserCalls(t, kilobytes), agentCalls(t, kilobytes)
	for round := range rounds {
		calls = append(calls, slices.Concat(browsing, searchCalls(fmt.Sprint("tea ", round)), supervising)...)
	}
	return calls
}

// searchCalls asks for a query twice, so that the cache answers the second.
func searchCalls(query string) []doorCall {
	first := alone("search", `"errors":null`, object{"query": query}, query)
	again := first
	again.detail = ", cached"
	return []doorCall{first, again}
}

// agentCalls takes a transcript of some size through a run, and then cancels another.
func agentCalls(t *trial, kilobytes int) []doorCall {
	message := agentMessage(sentence)
	t.installAgent(repeat(kilobytes*1000/len(message), message))
	start := func(prompt string) object { return object{"engine": "codex", "prompt": prompt} }
	return []doorCall{
		alone("agent.engines", "1.2.3", object{}),
		{Verb: "agent.start", detail: ", to its exit", Params: start("go"), Until: untilExit, command: []string{"codex", "go"}},
		{Verb: "agent.attach", detail: ", to its exit", Params: object{"run_id": ""}, Until: untilExit},
		methodOnly("agent.stamp", "plat_hash", object{"run_id": "", "path": t.path("agent.plat")}),
		methodOnly("agent.list", "runs", object{}),
		{Verb: "agent.start", detail: ", to its first event", Params: start(stallingPrompt), Until: untilEvent},
		methodOnly("agent.cancel", "cancelled", object{"run_id": ""}),
	}
}

// browserCalls has the remaining verbs, on a page of some size and a plat of it.
func browserCalls(t *trial, kilobytes int) []doorCall {
	url := t.page("/", doorForm+article(kilobytes))
	t.writeJSON("plan", []object{{"verb": "open", "url": url}, {"verb": "read"}})
	check(cmp.Or(t.command("plat", "stamp", "plan"), t.command("sealed", "seal", "plat")))

	onPage := func(verb, want string, params object, args ...string) doorCall {
		return alone(verb, want, params, append(args, "--session", doorSession)...)
	}
	act := func(verb, selector string, params object, args ...string) doorCall {
		params["locator"] = object{"selector": selector}
		return onPage(verb, "", params, append(args, "--selector", selector)...)
	}
	onFile := func(verb, want, file string, flags ...string) doorCall {
		params := object{"path": t.path(file)}
		for _, flag := range flags {
			params[strings.TrimPrefix(flag, "--")] = true
		}
		return alone(verb, want, params, append(flags, file)...)
	}
	return []doorCall{
		onPage("open", "Scale", object{"url": url}, url),
		onPage("read", "Green tea", object{}),
		methodOnly("session.sign", "plat_hash", object{}),
		onPage("find", "Note 3", object{}),
		onPage("tree", "Start", object{}),
		onPage("meta", "", object{}),
		onPage("ls", "start", object{}),
		onPage("cat", "Green tea", object{"target": "/start"}, "/start"),
		onPage("extract", "Note 3", object{"fields": object{"links": []string{"a"}}}, `{"links": ["a"]}`),
		onPage("eval", "42", object{"js": "6 * 7"}, "6 * 7"),
		act("hover", "#b", object{}),
		act("click", "#b", object{}),
		onPage("wait", "", object{"text_contains": "Pressed"}, "--text-contains", "Pressed"),
		act("fill", "#q", object{"value": "tea"}, "tea"),
		act("press", "#q", object{"key": "s"}, "s"),
		act("check", "#c", object{}),
		act("upload", "#f", object{"paths": []string{t.path("plan")}}, "--file", "plan"),
		act("submit", "form", object{}),
		onPage("back", "Scale", object{}),
		onPage("forward", "Scale", object{}),
		onPage("reload", "Scale", object{}),
		onPage("navigate", "Scale", object{"url": url}, url),
		alone("session.stamp", "plat_hash", object{"path": t.path("stamped")}, doorSession, "--path", "stamped"),
		alone("session.export", "cookies", object{}, doorSession),
		alone("session.fork", "session_id", object{}, doorSession),
		alone("session.list", "sessions", object{}),
		onPage("close", "", object{}),
		alone("session.close", "", object{}, doorSession),
		alone("session.new", "session_id", object{}),
		alone("eval-js", "42", object{"js": "6 * 7"}, "6 * 7"),
		alone("eval-dom", "Scale", object{"url": url, "js": "document.title"}, url, "document.title"),
		alone("batch", "", object{"urls": []string{url, url}}, url, url),
		onFile("stamp", "plat_hash", "plan"),
		onFile("run", "plat_hash", "plat"),
		onFile("replay", "steps", "plat"),
		onFile("verify", "", "plat"),
		onFile("info", "plat_hash", "plat"),
		onFile("view", "", "plat"),
		onFile("seal", "signature", "plat"),
		onFile("unseal", "plat_hash", "sealed"),
		onFile("refresh", "drifted", "plat"),
		onFile("export", "entries", "plat", "--har"),
		alone("identity", "public_key", object{"action": "show"}, "show"),
		methodOnly("command", "Scale", object{"name": "open", "args": []string{url}}),
		methodOnly("ping", "pong", object{}),
		methodOnly("rpc.discover", "openrpc", object{}),
	}
}
