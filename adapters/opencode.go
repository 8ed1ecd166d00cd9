package adapters

import (
	"bytes"
	"cmp"
	"encoding/json"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"time"

	"github.com/hesod/hesod/internal/fault"
	"github.com/hesod/hesod/internal/rawjson"
	"github.com/hesod/hesod/internal/retry"
)

func init() { register(&Engine{Name: "opencode", launch: launchOpencode}) }

func launchOpencode(l *launcher) (parser, error) {
	l.add("run", "--format=json")
	l.option("--dir", l.Dir)
	l.option("--model", l.Model)
	l.option("--session", l.Resume)
	if l.Continue {
		l.add("--continue")
	}
	if l.Permissions == Full {
		if l.add("--auto"); l.Server == nil {
			return opencode{}, nil
		}
	}

	// This variable is merged over the user's files. Its members are kept as text, since the order of rules matters.
	const variable = "OPENCODE_CONFIG_CONTENT"
	var config map[string]json.RawMessage
	if err := decodeJSONC([]byte(cmp.Or(l.getenv(variable), "{}")), &config); err != nil || config == nil {
		return nil, fault.New(InvalidSettings, "%s is not a JSON object", variable)
	}
	addTo := func(name, key string, member any) { config[name] = withLast(config[name], key, member) }
	if server := l.Server; server != nil {
		// Every child of opencode can read the variable, so the values are in files.
		environment := object{}
		for i, name := range slices.Sorted(maps.Keys(server.Env)) {
			path, err := l.write("env/"+strconv.Itoa(i), []byte(server.Env[name]))
			if err != nil {
				return nil, err
			}
			environment[name] = "{file:" + path + "}"
		}
		addTo("mcp", server.Name, object{"type": "local", "enabled": true, "command": append([]string{server.Command}, server.Args...), "environment": environment})
		addTo("tool_output", "max_lines", 1<<20) // a page is many short lines; the limit on bytes stays
		if l.Permissions == Full {
			addTo("permission", server.Name+"_*", "allow")
		}
	}
	if l.Permissions != Full {
		if err := refuseOpencodePlugins(l); err != nil {
			return nil, err
		}
		rules, err := opencodeRules(l)
		if err != nil {
			return nil, err
		}
		// An agent's own rules come last, and the last rule that matches wins.
		agent := "hesod-" + string(l.Permissions)
		addTo("agent", agent, object{"mode": "primary", "permission": rules})
		l.add("--agent="+agent, "--pure")
		l.setenv("OPENCODE_DISABLE_PROJECT_CONFIG", "1")
		// Formatters and language servers run the project's own programs.
		config["formatter"], config["lsp"] = json.RawMessage("false"), json.RawMessage("false")
	}
	l.setenv(variable, string(marshal(config)))
	return opencode{}, nil
}

// refuseOpencodePlugins looks where opencode does. It imports a project's
// plugins even with --pure and with the project's settings turned off.
func refuseOpencodePlugins(l *launcher) error {
	for _, dir := range l.projectFolders() {
		if dir == l.folder("HOME") {
			continue
		}
		for _, folder := range []string{"plugin", "plugins"} {
			entries, _ := os.ReadDir(filepath.Join(dir, ".opencode", folder)) // opencode can read no more than hesod
			for _, entry := range entries {
				if ext := filepath.Ext(entry.Name()); ext == ".js" || ext == ".ts" {
					return l.needs(Full, "it would run "+filepath.Join(dir, ".opencode", folder, entry.Name()))
				}
			}
		}
		for _, name := range []string{"opencode.json", "opencode.jsonc", ".opencode/opencode.json", ".opencode/opencode.jsonc"} {
			settings, err := l.readSettings(filepath.Join(dir, name), decodeJSONC)
			if err != nil {
				return err
			}
			for _, key := range []string{"plugin", "plugins"} {
				if plugins, _ := settings[key].([]any); len(plugins) > 0 {
					return l.needs(Full, "it would run the plugins in "+filepath.Join(dir, name))
				}
			}
		}
	}
	return nil
}

// withLast gives a JSON object, or else a new one, with this as its last member.
func withLast(members json.RawMessage, key string, member any) json.RawMessage {
	if !bytes.HasPrefix(members, []byte("{")) {
		members = json.RawMessage("{}")
	}
	return rawjson.Replace(members, key, member)
}

// opencodeRules denies all but the level's tools, and what the user's own rules keep those from.
func opencodeRules(l *launcher) (json.RawMessage, error) {
	var layers []object
	folder := filepath.Join(l.folder("XDG_CONFIG_HOME", ".config"), "opencode")
	for _, path := range []string{filepath.Join(folder, "opencode.json"), filepath.Join(folder, "opencode.jsonc"), l.getenv("OPENCODE_CONFIG")} {
		settings, err := l.readSettings(path, decodeJSONC)
		if err != nil {
			return nil, err
		}
		layers = append(layers, section(settings, "permission"))
	}
	tools := []string{"read", "glob", "grep", "list"}
	if l.Permissions == Edit {
		tools = append(tools, "edit")
	}
	rules := json.RawMessage(`{"*":"deny","todowrite":"allow"}`)
	for _, tool := range tools {
		paths := json.RawMessage(`{"*":"allow"}`)
		switch tool {
		case "edit":
			paths = json.RawMessage(`{"*":"allow","*.git/*":"deny"}`) // opencode runs git, which runs what its settings name
		case "read":
			paths = json.RawMessage(`{"*":"allow","*.env":"deny","*.env.*":"deny","*.env.example":"allow"}`) // as opencode's defaults
		}
		for _, layer := range layers {
			if layer[tool] == "deny" {
				paths = json.RawMessage(`{"*":"deny"}`)
			}
			actions := section(layer, tool)
			for _, pattern := range slices.Sorted(maps.Keys(actions)) {
				if actions[pattern] == "deny" && pattern != "*" {
					paths = withLast(paths, pattern, "deny")
				}
			}
		}
		rules = rawjson.With(rules, tool, paths)
	}
	if l.Server != nil {
		rules = rawjson.With(rules, l.Server.Name+"_*", "allow")
	}
	return rules, nil
}

type opencode struct{}

func (opencode) line(s *Stream, line value) bool {
	s.session(line.get("sessionID"))
	switch line.get("type").text() {
	case "step_start":
		s.closed = false
	case "text":
		s.message(line.get("part", "text").text())
	case "reasoning":
		s.reasoning(line.get("part", "text").text())
	case "tool_use":
		opencodeTool(s, line.get("part"))
	case "step_finish":
		part := line.get("part")
		tokens := part.get("tokens")
		cache := tokens.get("cache")
		s.usage(uncached(tokens.get("input").count(), tokens.get("output").count()+tokens.get("reasoning").count(),
			cache.get("read").count(), cache.get("write").count()), part.get("cost").number())
		if s.closed = false; part.get("reason").is("stop") {
			s.succeed()
		}
	case "error":
		name, data := line.get("error", "name"), line.get("error", "data")
		s.fail(problem{
			code:    map[string]string{"ProviderAuthError": AuthenticationFailed, "MessageAbortedError": Interrupted}[name.text()],
			message: data.get("message").or(name).text(), status: data.get("statusCode").count(),
			resetAt: retryAfter(data.get("responseHeaders", "retry-after").text(), s.at),
		})
	default:
		return false
	}
	return true
}

// opencodeTool reads the one event that comes when a tool has ended.
func opencodeTool(s *Stream, part value) {
	name, state := part.get("tool").text(), part.get("state")
	r := result{id: s.call(call{id: part.get("callID").text(), name: name, input: state.get("input").text(), mcpTool: s.mcpTool(name, "", "_")})}
	switch state.get("status").text() {
	case "completed":
		about := state.get("metadata")
		r.output, r.exit, r.truncated = new(state.get("output").text()), about.get("exit"), about.get("truncated").isTrue()
	case "error":
		r.failed = true
		switch text := state.get("error").text(); text {
		case "The user rejected permission to use this specific tool call.", "Tool execution aborted":
			r.problem = text
		default:
			r.output = &text
		}
	default:
		return
	}
	s.result(r)
}

// retryAfter gives the time that the HTTP header of that name asks for, or zero.
func retryAfter(header string, now time.Time) time.Time {
	if wait, named := retry.After(header, now); named {
		return now.Add(wait)
	}
	return time.Time{}
}
