package adapters

import (
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"github.com/pelletier/go-toml/v2"
)

func init() { register(&Engine{Name: "codex", launch: launchCodex}) }

func launchCodex(l *launcher) (parser, error) {
	l.add("exec", "--json", "--skip-git-repo-check")
	l.option("--model", l.Model)
	var servers []string
	if l.Permissions == Full {
		l.add("--dangerously-bypass-approvals-and-sandbox")
	} else {
		var err error
		if servers, err = confineCodex(l); err != nil {
			return nil, err
		}
	}
	if server := l.Server; server != nil {
		names := slices.Sorted(maps.Keys(server.Env))
		for _, name := range names {
			l.setenv(name, server.Env[name])
		}
		l.add("-c", "tool_output_token_limit=12500") // some models would get only 10 KB of a page
		servers = append(servers, fmt.Sprintf(`%s={command=%s,args=%s,env_vars=%s,enabled=true,required=true,default_tools_approval_mode="approve"}`,
			server.Name, quote(server.Command), tomlList(server.Args), tomlList(names)))
	}
	if servers != nil {
		l.add("-c", "mcp_servers={"+strings.Join(servers, ",")+"}")
	}
	switch {
	case l.Resume != "":
		l.add("resume", "--", l.Resume)
	case l.Continue:
		l.add("resume", "--last")
	}
	l.add("-")
	return &codex{resume: l.Resume, total: newRunningTotal(sessionRecord{
		folder: l.folder("CODEX_HOME", ".codex"), pattern: "sessions/*/*/*/rollout-*-ID.jsonl", marker: `"token_count"`,
		total: func(line value) (spent, bool) {
			usage := line.get("payload", "info", "total_token_usage")
			return codexTokens(usage), !usage.absent()
		},
	})}, nil
}

func codexTokens(u value) spent {
	return spent{u.get("input_tokens").count(), u.get("output_tokens").count(), u.get("cached_input_tokens").count(), u.get("cache_write_input_tokens").count()}
}

// confineCodex turns off all that acts outside the sandbox. It gives the entries that do so for the user's MCP servers.
func confineCodex(l *launcher) (servers []string, err error) {
	l.option("--sandbox", map[Permissions]string{ReadOnly: "read-only", Edit: "workspace-write"}[l.Permissions])
	l.add("--ignore-rules")
	for _, setting := range []string{
		`approval_policy="never"`, "sandbox_workspace_write.writable_roots=[]", "sandbox_workspace_write.network_access=false",
		"features.hooks=false", "features.plugins=false", "features.apps=false",
	} {
		l.add("-c", setting)
	}
	// A folder's own settings load if it, or a folder above it, is trusted.
	var folders []string
	for _, dir := range l.projectFolders() {
		folders = append(folders, quote(dir)+`={trust_level="untrusted"}`)
	}
	l.add("-c", "projects={"+strings.Join(folders, ",")+"}")

	config, err := l.readSettings(filepath.Join(l.folder("CODEX_HOME", ".codex"), "config.toml"), toml.Unmarshal)
	if err != nil {
		return nil, err
	}
	for _, name := range slices.Sorted(maps.Keys(section(config, "mcp_servers"))) {
		if l.Server == nil || name != l.Server.Name {
			servers = append(servers, quote(name)+"={enabled=false}")
		}
	}
	return servers, nil
}

func tomlList(texts []string) string {
	quoted := make([]string, len(texts))
	for i, text := range texts {
		quoted[i] = quote(text)
	}
	return "[" + strings.Join(quoted, ",") + "]"
}

type codex struct {
	resume string
	total  runningTotal
	// notice is the last error line, held back because turn.failed may repeat it.
	notice value
}

func (c *codex) line(s *Stream, line value) bool {
	kind := line.get("type")
	if c.notice != nil {
		if message := c.notice.get("message").text(); !kind.is("turn.failed") || message != line.get("error", "message").text() {
			s.send(Event{Kind: Status, Content: message, Raw: c.notice.appendJSON(nil)})
		}
		c.notice = nil
	}
	switch kind.text() {
	case "thread.started":
		s.session(line.get("thread_id"))
	case "turn.started":
		s.closed = false
	case "item.started", "item.updated", "item.completed":
		return codexItem(s, line.get("item"), kind.is("item.completed"))
	case "error":
		if message := line.get("message").text(); strings.HasPrefix(message, "Reconnecting") {
			s.status(message)
		} else {
			c.notice = slices.Clone(line)
		}
	case "turn.failed":
		s.fail(problem{message: line.get("error", "message").text()})
	case "turn.completed":
		c.total.report(s, codexTokens(line.get("usage")))
		s.succeed()
	default:
		return false
	}
	return true
}

func (c *codex) finish(s *Stream, _ int) {
	c.total.save(s)
	if c.resume != "" && c.total.fresh {
		// codex takes what is no UUID for a thread's name, and does not mind if there is none.
		s.fail(problem{code: EngineFailed, message: fmt.Sprintf("codex has no session %q, and answered in a new one", c.resume)})
	}
	if c.notice != nil {
		s.read(c.notice)
		if message := c.notice.get("message").text(); s.closed {
			s.status(message)
		} else {
			s.fail(problem{message: message})
		}
	}
}

func codexItem(s *Stream, item value, completed bool) bool {
	kind := item.get("type")
	var c call
	var r result
	switch kind.text() {
	case "agent_message":
		if completed {
			s.message(item.get("text").text())
		}
		return true
	case "reasoning":
		if completed {
			s.reasoning(item.get("text").text())
		}
		return true
	case "error":
		s.status(item.get("message").text())
		return true
	case "command_execution":
		c = call{name: "command_execution", input: member(item, "command")}
		r = result{output: new(item.get("aggregated_output").text()), exit: item.get("exit_code")}
	case "file_change":
		c = call{name: "file_change", input: member(item, "changes")}
	case "web_search":
		c = call{name: "web_search", input: member(item, "query")}
	case "mcp_tool_call":
		c = call{name: "mcp__" + item.get("server").text() + "__" + item.get("tool").text(), input: item.get("arguments").text()}
		c.mcpTool = s.mcpTool(c.name, "mcp__", "__")
		if content := item.get("result", "content"); !content.absent() {
			r.output = new(content.blocks())
		}
		r.problem = item.get("error", "message").text()
	default:
		return false
	}
	c.id = item.get("id").text()
	if r.id = s.call(c); completed {
		status := item.get("status")
		r.failed = status.is("failed") || status.is("declined")
		s.result(r)
	}
	return true
}

// member gives an object with just that member of v, so that a call's input is an object as in other engines.
func member(v value, key string) string {
	return `{"` + key + `":` + v.get(key).json() + "}"
}
