package adapters

import (
	"encoding/json"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/hesod/hesod/adapters/internal/environ"
	"github.com/hesod/hesod/internal/fault"
)

// object is a JSON object in an engine's configuration.
type object = map[string]any

// launcher is a launch that an engine is filling in. Its Env becomes the child's.
type launcher struct {
	Request
	Setting
	engine string
	args   []string
	stdin  string
	// notices become the run's first status events.
	notices []string
}

func (l *launcher) add(args ...string) { l.args = append(l.args, args...) }

// option adds a flag unless its value is empty. Joined by "=", no value can be taken for another flag.
func (l *launcher) option(flag, value string) {
	if value != "" {
		l.add(flag + "=" + value)
	}
}

func (l *launcher) resumes() bool { return l.Resume != "" || l.Continue }

func (l *launcher) getenv(name string) string { return environ.Get(l.Env, name) }
func (l *launcher) setenv(name, value string) { l.Env = environ.With(l.Env, name, value) }
func (l *launcher) unsetenv(names ...string)  { l.Env = environ.Without(l.Env, names...) }

// setGitConfig overrides a setting for every git that the engine runs.
func (l *launcher) setGitConfig(key, value string) {
	count, _ := strconv.Atoi(l.getenv("GIT_CONFIG_COUNT")) // 0 if unset
	l.setenv("GIT_CONFIG_KEY_"+strconv.Itoa(count), key)
	l.setenv("GIT_CONFIG_VALUE_"+strconv.Itoa(count), value)
	l.setenv("GIT_CONFIG_COUNT", strconv.Itoa(count+1))
}

// write puts a private file in the scratch folder, and gives its path.
func (l *launcher) write(name string, content []byte) (string, error) {
	path := filepath.Join(l.Scratch, name)
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		return "", err
	}
	return path, os.WriteFile(path, content, 0o600)
}

func (l *launcher) unsupported(format string, args ...any) error {
	return fault.New(OptionUnsupported, l.engine+" "+format, args...)
}

// needs refuses the level of permission that was asked for.
func (l *launcher) needs(level Permissions, why string) error {
	return fault.Input(PermissionsUnsupported, "%s cannot be held to %s permissions: %s. It needs permissions %q",
		l.engine, l.Permissions, why, level).With("needs", string(level))
}

// serverEntry describes the MCP server in the form that most engines share, with more members of the engine's own.
func (l *launcher) serverEntry(more object) (object, error) {
	env := map[string]string{}
	maps.Copy(env, l.Server.Env)
	for _, text := range slices.Concat([]string{l.Server.Command}, l.Server.Args, slices.Collect(maps.Values(env))) {
		if strings.Contains(text, "$") {
			return nil, l.unsupported(`would expand the "$" in the MCP server's command, arguments or environment`)
		}
	}
	entry := object{"command": l.Server.Command, "args": append([]string{}, l.Server.Args...), "env": env}
	maps.Copy(entry, more)
	return entry, nil
}

// writeServerFile writes an "mcpServers" file that names only the request's server.
func (l *launcher) writeServerFile(more object) (string, error) {
	entry, err := l.serverEntry(more)
	if err != nil {
		return "", err
	}
	return l.write("mcp.json", marshal(object{"mcpServers": object{l.Server.Name: entry}}))
}

// marshal encodes configuration, which holds nothing that JSON cannot.
func marshal(config any) []byte {
	text, _ := json.Marshal(config)
	return text
}

// quote gives a string as JSON and TOML both read it.
func quote(text string) string {
	return strings.ReplaceAll(string(appendString(nil, text)), "\x7f", `\u007f`)
}
