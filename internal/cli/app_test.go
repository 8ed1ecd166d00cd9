package cli

import (
	"context"
	"encoding/json"
	"errors"
	"io"
	"net/netip"
	"strings"
	"syscall"
	"testing"

	"github.com/hesod/hesod/internal/fault"
	"github.com/hesod/hesod/internal/verb"
	"github.com/hesod/hesod/internal/version"
)

type fillParams struct {
	Ref     string       `json:"ref,omitempty" cli:"arg" help:"The element."`
	Value   string       `json:"value" required:"" cli:"arg,stdin"`
	Text    string       `json:"text,omitempty"`
	JS      bool         `json:"js,omitempty" cli:"name=js|js-fetch" help:"Run scripts."`
	Timeout *verb.Millis `json:"timeout_ms,omitempty"`
	PageID  string       `json:"page_id,omitempty" required:"" cli:"-"`
}

type pageFlags struct {
	URL     string      `json:"url" required:"" cli:"arg"`
	Timeout verb.Millis `json:"timeout_ms,omitempty"`
}

type kindParams struct {
	Words  []string          `json:"words,omitempty" cli:"arg"`
	Seed   *int64            `json:"seed,omitempty" cli:"name=seed|s"`
	Small  uint8             `json:"small,omitempty"`
	Ratio  float64           `json:"ratio,omitempty"`
	On     *bool             `json:"on,omitempty"`
	Script []string          `json:"inject_script,omitempty"`
	Raw    json.RawMessage   `json:"raw,omitempty"`
	Data   map[string]any    `json:"data,omitempty"`
	Field  map[string]string `json:"field,omitempty"`
	Addr   *netip.Addr       `json:"addr,omitempty"`
}

func echo[P any](name string, command *verb.Command) *verb.Verb {
	spec := verb.Spec{Name: name, Summary: "About " + name + ".", Command: command}
	return verb.Define(spec, func(_ context.Context, params *P) (*P, error) { return params, nil })
}

func give(name string, result any, err error) *verb.Verb {
	spec := verb.Spec{Name: name, Command: &verb.Command{}}
	return verb.Define(spec, func(context.Context, *struct{}) (any, error) { return result, err })
}

var app = &App{
	Verbs: verb.Table{
		echo[fillParams]("fill", &verb.Command{OnPage: true}),
		echo[pageFlags]("open", &verb.Command{Signed: true}),
		echo[kindParams]("kinds", &verb.Command{}),
		echo[struct{}]("hidden", nil),
		echo[pageFlags]("own", &verb.Command{Print: func(out verb.Output, result any, _ error) int {
			say(out.Stdout, "%q", result.(*pageFlags).URL)
			return 7
		}}),
		give("raw", json.RawMessage(`{"b":"<&>","a":{"ok":false}}`), nil),
		give("half", json.RawMessage(`{"b": "\ud800"}`), nil),
		give("notok", map[string]bool{"ok": false}, nil),
		give("fails", nil, fault.New("broke", "it broke").With("url", "u")),
	},
	OnPage: func(v *verb.Verb) (any, func(context.Context, any) (any, error)) {
		page := &pageFlags{}
		return page, func(ctx context.Context, params any) (any, error) {
			result, err := v.Call(ctx, params)
			return []any{page, result}, err
		}
	},
}

// run takes arguments separated by spaces, in which ~ stands for a space and ∅ for nothing.
func run(ctx context.Context, line string, stdin io.Reader, stdout io.Writer) (code int, stderr string) {
	args := strings.Fields(line)
	for i := range args {
		args[i] = strings.NewReplacer("~", " ", "∅", "").Replace(args[i])
	}
	var notes strings.Builder
	code = app.Run(ctx, args, stdin, verb.Output{Stdout: stdout, Stderr: &notes})
	return code, notes.String()
}

func TestCommandLines(t *testing.T) {
	envelope := func(code string) string { return `{"error":{"code":"` + code }
	for _, c := range []struct {
		line           string
		code           int
		stdout, stderr string // how each begins, stdout without its white space
	}{
		{"fill u @e1 v", 0, `[{"url":"u"},{"ref":"@e1","value":"v"}]`, ""},
		{"--js-fetch fill u --text=a=b @me", 0, `[{"url":"u"},{"js":true,"text":"a=b","value":"@me"}]`, ""},
		{"fill u ∅", 0, `[{"url":"u"},{"value":""}]`, ""},
		{"fill u -", 0, `[{"url":"u"},{"value":"piped"}]`, ""},
		{"fill u @e1 -abc --text --other", 0, `[{"url":"u"},{"ref":"@e1","text":"--other","value":"-abc"}]`, ""},
		{"fill u --i;~i", 0, `[{"url":"u"},{"value":"--i;i"}]`, ""},
		{"fill u -- --help", 0, `[{"url":"u"},{"value":"--help"}]`, ""},
		{"fill --timeout 1.5s u v", 0, `[{"timeout_ms":1500,"url":"u"},{"timeout_ms":1500,"value":"v"}]`, ""},
		{"open u", 0, `[{"url":"u"},{"url":"u"}]`, ""},
		{"kinds a -s -5 b --on=false --ratio .5 c", 0, `{"on":false,"ratio":0.5,"seed":-5,"words":["a","b","c"]}`, ""},
		{"kinds --inject-script a,b --inject-script @f --addr ::1", 0, `{"addr":"::1","inject_script":["a,b","@f"]}`, ""},
		{`kinds --field a=1=2 --field b= --data {"x":1} --raw [1]`, 0, `{"data":{"x":1},"field":{"a":"1=2","b":""},"raw":[1]}`, ""},
		{"own u", 7, `"u"`, ""},
		{"half", 0, `{"b":"\ud800"}`, ""},
		{"notok", 1, `{"ok":false}`, ""},
		{"fails", 1, `{"error":{"code":"broke","message":"itbroke","url":"u"},"ok":false}`, "it broke\n"},
		{"-V", 0, "hesod" + version.Release, ""},
		{"", 0, "hesodisabrowser", ""},
		{"hidden", 2, "", "unknown subcommand: hidden\n"},
		{"help nope", 2, "", "unknown subcommand: nope\n"},
		{"fill u v --page-id=1", 2, "", "unknown flag `--page-id`\nUsage: hesod fill URL [REF] VALUE [FLAGS]\n"},
		{"open -x u", 2, "", "unknown flag `-x`\n"},
		{"own", 2, "", "missing URL\n"},
		{"fill u", 2, envelope("missing_arg"), "missing VALUE\n"},
		{"fill u v --text --js", 2, envelope("missing_arg"), "--text needs a value\n"},
		{"fill u v --text", 2, envelope("missing_arg"), "--text needs a value\n"},
		{"open u v", 2, envelope("invalid_argument"), "too many arguments: 1 more"},
		{"open u --timeout -1", 2, envelope("invalid_argument"), "--timeout: want milliseconds"},
		{"kinds --small 256", 2, envelope("invalid_argument"), "--small: want an integer from 0 to 255"},
		{"kinds --ratio NaN", 2, envelope("invalid_argument"), "--ratio: want a number"},
		{"kinds --on=maybe", 2, envelope("invalid_argument"), "--on: want true or false"},
		{"kinds --field a", 2, envelope("invalid_argument"), "--field: want NAME=VALUE"},
		{"kinds --data [1]", 2, envelope("invalid_argument"), "--data: want an object in JSON"},
		{"kinds --raw {", 2, envelope("invalid_argument"), "--raw: not JSON"},
	} {
		var stdout strings.Builder
		code, stderr := run(t.Context(), c.line, strings.NewReader("piped"), &stdout)
		begins := func(got, want string) bool { return strings.HasPrefix(got, want) && (got == "") == (want == "") }
		if got := strings.Join(strings.Fields(stdout.String()), ""); code != c.code || !begins(got, c.stdout) || !begins(stderr, c.stderr) {
			t.Errorf("%s: got %d, %s, %q; want %d, %s, %q", c.line, code, got, stderr, c.code, c.stdout, c.stderr)
		}
	}
}

func TestLayout(t *testing.T) {
	const help = "Usage: hesod fill URL [REF] VALUE [FLAGS]\n\nAbout fill.\n\nArguments:\n  URL\n  REF    The element.\n" +
		"  VALUE  A - reads it from standard input.\n\nFlags:\n  --timeout DURATION\n  --text TEXT\n  --js, --js-fetch    Run scripts.\n"
	for line, want := range map[string]string{
		"raw":           "{\n  \"a\": {\n    \"ok\": false\n  },\n  \"b\": \"<&>\"\n}\n",
		"help fill":     help,
		"fill u --help": help,
	} {
		var stdout strings.Builder
		if code, _ := run(t.Context(), line, nil, &stdout); code != 0 || stdout.String() != want {
			t.Errorf("%s: got %d and\n%s\nwant\n%s", line, code, &stdout, want)
		}
	}
}

func TestOutputThatCannotBeWritten(t *testing.T) {
	for _, c := range []struct {
		line string
		err  error
		code int
	}{{"raw", syscall.EPIPE, 0}, {"notok", syscall.EPIPE, 1}, {"raw", errors.New("disk full"), 1}} {
		reader, stdout := io.Pipe()
		reader.CloseWithError(c.err)
		if code, stderr := run(t.Context(), c.line, nil, stdout); code != c.code || (stderr == "") != IsClosedPipe(c.err) {
			t.Errorf("%s after %v: got %d, %q", c.line, c.err, code, stderr)
		}
	}
}

func TestInterruptEndsAWaitForInput(t *testing.T) {
	ctx, interrupt := context.WithCancel(t.Context())
	terminal := readerFunc(func([]byte) (int, error) {
		interrupt()
		<-t.Context().Done()
		return 0, io.EOF
	})
	if code, stderr := run(ctx, "fill u -", terminal, io.Discard); code != 1 || !strings.Contains(stderr, "cancelled") {
		t.Errorf("got %d, %q", code, stderr)
	}
}
