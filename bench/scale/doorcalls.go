//go:build linux

package main

import (
	"cmp"
	"strings"
)

// doorSession is the session of the commands. Other doors use their connection's own.
const doorSession = "doors"

// A doorCall is one call, as each kind of door spells it.
type doorCall struct {
	Verb   string `json:"verb"`
	Params object `json:"params"`
	// args follow the verb in a command.
	args []string
	// want is in the method's result.
	want string
}

const doorForm = `<h1>Start</h1><form action=/ method=get><input id=q name=q><input id=c type=checkbox>` +
	`<input id=f type=file></form><button id=b onclick="this.textContent = 'Pressed'">Press</button>`

// doorCalls gives one round: every verb that needs neither a search engine nor an agent, on a page of some size and a plat of it.
func doorCalls(t *trial, kilobytes int) []doorCall {
	url := t.page("/", doorForm+article(kilobytes))
	t.writeJSON("plan", []object{{"verb": "open", "url": url}, {"verb": "read"}})
	check(cmp.Or(t.command("plat", "stamp", "plan"), t.command("sealed", "seal", "plat")))

	alone := func(verb, want string, params object, args ...string) doorCall {
		return doorCall{verb, params, args, want}
	}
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
	}
}
