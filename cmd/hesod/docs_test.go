//go:build unix

package main

import (
	"bufio"
	"encoding/json"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/hesod/hesod/internal/hesodtest"
)

// TestDocs follows each page from top to bottom in one shell, as a reader would who has an
// empty folder, a fresh HOME and the example shop. docs/testing.md says what becomes of each block.
func TestDocs(t *testing.T) {
	t.Parallel()
	for _, page := range docPages(t) {
		// TestEveryCommandHasExamplesThatRun runs the generated ones, and TestManualIsCurrent holds the page to them.
		blocks := slices.DeleteFunc(page.blocks, func(b docBlock) bool { return b.generated })
		if len(blocks) == 0 {
			continue
		}
		t.Run(page.name, func(t *testing.T) {
			t.Parallel()
			r := newDocReader(t)
			for _, block := range blocks {
				r.place = fmt.Sprintf("%s:%d", page.name, block.line)
				r.follow(block)
			}
		})
	}
}

// prepareClients, under the conformance tag, gives a reader python, node and hesod's clients for them.
var prepareClients func(*docReader)

const claudeStandIn = `
echo '{"type":"system","subtype":"init","session_id":"conversation-1"}'
echo '{"type":"assistant","message":{"content":[{"type":"text","text":"Done."}]}}'
echo '{"type":"result","subtype":"success","is_error":false,"usage":{"input_tokens":7,"output_tokens":3}}'`

type docReader struct {
	*newcomer
	place    string
	commands io.Writer
	codes    *bufio.Reader
	outputs  int
	daemon   *docDaemon
}

func newDocReader(t *testing.T) *docReader {
	r := &docReader{newcomer: newNewcomer(t)}
	r.link("bash", "chmod", "cut", "grep", "mkdir", "sed", "tail")
	r.Script("codex", "begin; say Done.; finish").Script("claude", claudeStandIn)
	r.env = append(serveEngines(t, nil).env, "PATH="+r.Dir, "HOME="+t.TempDir(), "GORACE=atexit_sleep_ms=0")
	if prepareClients != nil {
		prepareClients(r)
	}
	shell := exec.Command("bash", "--norc", "-o", "pipefail", "-u")
	shell.Dir, shell.Env = r.dir, r.env
	commands, err := shell.StdinPipe()
	check(t, err)
	codes, written, err := os.Pipe()
	check(t, err)
	shell.Stdout = written
	check(t, shell.Start())
	check(t, written.Close())
	check(t, codes.SetReadDeadline(time.Now().Add(docPatience)))
	t.Cleanup(func() {
		_, _ = io.WriteString(commands, "kill $(jobs -p); wait\n") // it may have gone
		_, _, _ = commands.Close(), shell.Wait(), codes.Close()
	})
	r.commands, r.codes = commands, bufio.NewReader(codes)
	return r
}

// docPatience turns a hang into a failure.
const docPatience = 3 * time.Minute

func (r *docReader) fail(format string, args ...any) {
	r.t.Fatalf("%s: %s", r.place, fmt.Sprintf(format, args...))
}

func (r *docReader) follow(b docBlock) {
	text := strings.NewReplacer("http://localhost:8000", r.url, "https://shop.example", r.url, "shop.example", "localhost").Replace(b.text)
	if b.title != "" {
		r.wantLoopback(text)
		check(r.t, os.WriteFile(filepath.Join(r.dir, b.title), []byte(text), 0o644))
		return
	}
	switch b.language {
	case "sh", "console":
		r.runCommands(text, b.language == "console")
	case "json":
		if strings.Contains(text, `"jsonrpc"`) {
			r.exchange(text)
		} else if !json.Valid([]byte(text)) {
			r.fail("this is not JSON")
		}
	case "python", "js":
		r.wantLoopback(text)
		if script := map[string]string{"python": "python3 example.py", "js": "node example.mjs"}[b.language]; prepareClients != nil {
			check(r.t, os.WriteFile(filepath.Join(r.dir, strings.Fields(script)[1]), []byte(text), 0o644))
			r.run(script, nil)
		}
	case "go":
		r.wantExcerpt(b.text, "examples/embed")
	case "text":
		if regexp.MustCompile(`(?m)^(\$ |hesod |make )`).MatchString(text) {
			r.fail("a command belongs in an sh block, which is run")
		}
	default:
		r.fail("nothing checks a block of %q", b.language)
	}
}

var docURL = regexp.MustCompile(`\b(?:https?|wss?|socks5)://[\w.*:@-]+`)

func (r *docReader) wantLoopback(text string) {
	for _, url := range docURL.FindAllString(text, -1) {
		if url != r.url {
			r.fail("%s is not the example shop", url)
		}
	}
}

// wantExcerpt expects each line to be one of a program that a test runs.
func (r *docReader) wantExcerpt(text, folder string) {
	source, err := os.ReadFile(inCheckout(r.t, folder+"/main.go"))
	check(r.t, err)
	for line := range strings.Lines(text) {
		if !strings.Contains(string(source), strings.TrimSpace(line)) {
			r.fail("%s has no line %q", folder, line)
		}
	}
}

// runCommands takes an sh block, or a console block, where a command follows "$ " and what it prints follows that.
func (r *docReader) runCommands(text string, console bool) {
	for lines := strings.SplitAfter(text, "\n"); len(lines) > 0; {
		command := strings.TrimPrefix(lines[0], "$ ")
		for lines = lines[1:]; len(lines) > 0 && !isWholeCommand(command); lines = lines[1:] {
			command += lines[0]
		}
		var shown *string
		if console {
			count := slices.IndexFunc(append(lines, "$ "), func(line string) bool { return strings.HasPrefix(line, "$ ") })
			shown, lines = new(strings.Join(lines[:count], "")), lines[count:]
		}
		if command = strings.TrimSpace(command); command != "" && command[0] != '#' && !runsElsewhere(command) {
			r.wantLoopback(command)
			r.run(command, shown)
		}
	}
}

func isWholeCommand(text string) bool {
	complaint, _ := exec.Command("bash", "--norc", "-n", "-c", text).CombinedOutput()
	return len(complaint) == 0 && !strings.HasSuffix(text, "\\\n")
}

var (
	docExit   = regexp.MustCompile(`# exits (\d+)`)
	docSocket = regexp.MustCompile(`serve .*--socket (\S+).* &(\s|$)`)
)

// run expects exit code 0, or the one in a comment "# exits N".
func (r *docReader) run(command string, shown *string) {
	r.outputs++
	log := r.Path("output-" + strconv.Itoa(r.outputs))
	_, err := fmt.Fprintf(r.commands, "{ %s\n} </dev/null >'%s' 2>&1; echo $?\n", command, log)
	check(r.t, err)
	code, err := r.codes.ReadString('\n')
	output, _ := os.ReadFile(log) // a shell that refused the command made none
	want := "0"
	if stated := docExit.FindStringSubmatch(command); stated != nil {
		want = stated[1]
	}
	if err != nil || strings.TrimSpace(code) != want {
		r.fail("%s\nwant exit %s, got %q, %v:\n%.3000s", command, want, code, err, output)
	}
	if shown != nil && strings.TrimSpace(*shown) != "" && !matches(*shown, string(output)) {
		r.fail("%s\nthe page shows:\n%s\nbut it printed:\n%.3000s", command, *shown, output)
	}
	if socket := docSocket.FindStringSubmatch(command); socket != nil {
		hesodtest.Eventually(r.t, socket[1], func() bool {
			_, err := fmt.Fprintf(r.commands, "test -S %s; echo $?\n", socket[1])
			check(r.t, err)
			code, _ := r.codes.ReadString('\n')
			return code == "0\n"
		})
	}
}
