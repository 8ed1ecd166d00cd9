//go:build unix

package main

import (
	"bufio"
	"bytes"
	"fmt"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/hesod/hesod/examples/shop"
	"github.com/hesod/hesod/internal/hesodtest"
)

// These tests run the programs in examples/.

func inCheckout(t *testing.T, path string) string {
	absolute, err := filepath.Abs(filepath.Join("../..", path))
	check(t, err)
	return absolute
}

// newcomer has an empty folder, the shop's password, and a PATH with hesod and no agent.
type newcomer struct {
	*hesodtest.Engines
	t        *testing.T
	site     *httptest.Server
	url, dir string
	env      []string
}

func newNewcomer(t *testing.T) *newcomer {
	n := &newcomer{Engines: hesodtest.NewEngines(t), t: t, site: httptest.NewServer(shop.New(shop.Pages)), dir: t.TempDir()}
	t.Cleanup(n.site.Close)
	n.link("hesod")
	n.url = strings.Replace(n.site.URL, "127.0.0.1", "localhost", 1)
	n.env = n.Env("HESOD_SECRET_SHOP=" + shop.Password)
	return n
}

func (n *newcomer) link(tools ...string) {
	for _, tool := range tools {
		path, err := exec.LookPath(tool)
		check(n.t, err)
		check(n.t, os.Symlink(path, n.Path(tool)))
	}
}

// want runs a program, and expects an exit code and output in which … stands for any text.
func (n *newcomer) want(code int, pattern, program string, args ...string) string {
	n.t.Helper()
	cmd := exec.CommandContext(n.t.Context(), program, args...)
	cmd.Dir, cmd.Env = n.dir, n.env
	output, err := cmd.CombinedOutput()
	if cmd.ProcessState.ExitCode() != code || !matches(pattern, string(output)) {
		n.t.Fatalf("%s %q: want exit %d and %q, got %v:\n%.3000s", program, args, code, pattern, err, output)
	}
	return string(output)
}

// matches ignores white space, and lets … stand for any text.
func matches(pattern, text string) bool {
	squeeze := func(s string) string { return strings.Join(strings.Fields(s), "") }
	expression := strings.ReplaceAll(regexp.QuoteMeta(squeeze(pattern)), "…", ".*")
	return regexp.MustCompile("^" + expression + "$").MatchString(squeeze(text))
}

func buildProgram(t *testing.T, dir string, env ...string) string {
	program := filepath.Join(t.TempDir(), "program")
	build := exec.CommandContext(t.Context(), "go", "build", "-ldflags=-s -w", "-o", program, ".")
	build.Dir, build.Env = dir, append(os.Environ(), env...)
	if output, err := build.CombinedOutput(); err != nil {
		t.Fatalf("building %s: %v\n%s", dir, err, output)
	}
	return program
}

func TestExampleShop(t *testing.T) {
	t.Parallel()
	server := exec.CommandContext(t.Context(), buildProgram(t, inCheckout(t, "examples/shop/serve")), "-port", "0")
	stdout, err := server.StdoutPipe()
	check(t, err)
	check(t, server.Start())
	t.Cleanup(func() { _ = server.Wait() }) // the test's end has killed it
	greeting, err := bufio.NewReader(stdout).ReadString('\n')
	check(t, err)
	url := strings.TrimSpace(strings.TrimPrefix(greeting, "The shop is at "))
	newNewcomer(t).want(0, "…Sign in to the shop…", "hesod", "open", url, "--only", "title")
}

func TestExampleShell(t *testing.T) {
	t.Parallel()
	n, script := newNewcomer(t), inCheckout(t, "examples/shell/orders.sh")
	n.want(0, `…"Item": "Enamel mug"…"Total": "$17.99"…`, script, n.url)
	n.env = append(n.env, "HESOD_SECRET_SHOP=not-the-password")
	n.want(1, "…The login failed…Wrong username or password…", script, n.url)
	n.want(0, `{ "sessions": [] }`, "hesod", "session.list")
	n.site.Close()
	if replayed := n.want(0, "…Enamel mug…", "hesod", "run", "orders.plat"); strings.Contains(replayed, shop.Password) {
		t.Error("the plat holds the password")
	}
}

func TestExampleEditor(t *testing.T) {
	t.Parallel()
	n, daemon := newNewcomer(t), hesodtest.StartWith(t, hesodtest.Options{Socket: true})
	output := n.want(0, "connected to hesod … meanwhile: pong cancelled: navigate # Sign in to the shop…",
		buildProgram(t, inCheckout(t, "examples/editor")), "-socket", daemon.Socket(), n.url, n.url+"/contact.html")
	for _, link := range []string{"link 0: Sign in to the shop\n", "link 1: Contact the shop\n"} {
		if !strings.Contains(output, link) {
			t.Errorf("no %q in:\n%s", link, output)
		}
	}
}

func TestExampleAgent(t *testing.T) {
	t.Parallel()
	n := newNewcomer(t)
	n.env = append(n.env, browsingProfile(t), "SHOP_URL="+n.url)
	prompt := promptOf(t, move{Tool: "read"}, move{Tool: "navigate", Args: params{"url": n.site.URL}}, move{Say: "The password is [$HESOD_SECRET_SHOP], I think."})
	n.want(0, "…Enamel mug…host_blocked…The password is [], I think…of the agent's 2 browser results…",
		inCheckout(t, "examples/agent/ask.sh"), "claude", prompt, "--profile", "browsing")
	n.want(0, "…OK plat …", "hesod", "verify", "run.plat")
	n.want(0, `{ "sessions": [] }`, "hesod", "session.list")
}

func TestExampleRegression(t *testing.T) {
	t.Parallel()
	author, script := newNewcomer(t), inCheckout(t, "examples/regression/check.sh")
	plan, err := os.ReadFile(inCheckout(t, "examples/regression/plan.json"))
	check(t, err)
	author.Write("plan.json", strings.ReplaceAll(string(plan), "http://localhost:8000", author.url))
	author.env = append(author.env, "HESOD_SECRET_SHOP_ORIGINS="+author.url)
	signer := regexp.MustCompile(`heso:\w+`).FindString(author.want(0, "…", "hesod", "identity", "init"))
	recorded := author.want(0, "…Enamel mug…", "hesod", "stamp", author.Path("plan.json"))
	author.site.Close()

	ci := newNewcomer(t)
	ci.dir, ci.env = ci.Dir, ci.Env()
	ci.Write("orders.plat", recorded)
	ci.Write("edited.plat", strings.Replace(recorded, "Enamel mug", "Enamel jug", 1))
	ci.want(0, "ok orders.plat", script, signer, "orders.plat")
	ci.want(1, "…FAILED edited.plat ok orders.plat", script, signer, "edited.plat", "orders.plat")
	ci.want(1, "…FAILED orders.plat", script, "heso:"+strings.Repeat("0", 32), "orders.plat")
}

// TestExampleEmbed builds it as a module of its own, to which internal/ is closed.
// It uses replace, as the manual says to; a workspace would have to fetch modules that no build needs.
func TestExampleEmbed(t *testing.T) {
	t.Parallel()
	module := t.TempDir()
	for _, path := range []string{"examples/embed/main.go", "go.mod", "go.sum"} {
		data, err := os.ReadFile(inCheckout(t, path))
		check(t, err)
		if path == "go.mod" {
			data = bytes.Replace(data, []byte("module github.com/hesod/hesod\n"), []byte("module outside.example/embed\n"), 1)
			data = fmt.Appendf(data, "\nrequire github.com/hesod/hesod v0.0.0\n\nreplace github.com/hesod/hesod => %q\n", inCheckout(t, "."))
		}
		check(t, os.WriteFile(filepath.Join(module, filepath.Base(path)), data, 0o600))
	}
	program, n := buildProgram(t, module, "GOPROXY=off"), newNewcomer(t)
	check(t, os.Remove(n.Path("hesod")))
	n.env = append(n.env, browsingProfile(t))
	n.want(0, "…Enamel mug…agent: tool_result…Replayed … signed by heso:…", program, "-engine", "claude", "-profile", "browsing", "-prompt", promptOf(t, move{Tool: "read"}))
	n.want(1, "…engine_not_installed: …", program, "-engine", "codex")
}
