//go:build conformance

package main

import (
	"context"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/hesod/hesod/internal/sharedtest"
)

// copyCheckout keeps the files' times and links the Node packages, so that make fetches none again.
const copyCheckout = `
	git ls-files -z --cached --others --exclude-standard | tar --create --null --files-from - --ignore-failed-read | tar --extract -C "$1"
	for folder in bench bench/mcp; do ln -s "$PWD/$folder/node_modules" "$1/$folder"; done
	git -C "$1" init -q
	git -C "$1" add .
	echo "PATH=$(go env GOROOT)/bin:$(dirname "$(node -p process.execPath)"):$PATH"
	for name in GOCACHE GOMODCACHE GOFLAGS CGO_ENABLED; do echo "$name=$(go env $name)"; done`

func TestDocsCommandsFromACheckout(t *testing.T) {
	t.Parallel()
	checkout, shared := t.TempDir(), sharedtest.Path(t, ".")
	copying := exec.CommandContext(t.Context(), "bash", "-eo", "pipefail", "-c", copyCheckout, "copy", checkout)
	copying.Dir, copying.Stderr = inCheckout(t, "."), t.Output()
	tools, err := copying.Output()
	check(t, err)
	// A socket's path must be short. systemd's tools are kept from any manager that runs here.
	home, err := os.MkdirTemp("", "home")
	check(t, err)
	t.Cleanup(func() { _ = os.RemoveAll(home) }) // Go may still be writing its counters
	env := append(strings.Split(strings.TrimSpace(string(tools)), "\n"), "HOME="+home, "XDG_RUNTIME_DIR="+home, "SYSTEMD_OFFLINE=1",
		"SHARED="+shared, "HESOD_SHARED="+shared, "GOPROXY=off", "npm_config_offline=true")
	if chromium, named := os.LookupEnv("CHROMIUM"); named {
		env = append(env, "CHROMIUM="+chromium)
	}

	for _, c := range fromCheckout {
		t.Run(c.command, func(t *testing.T) {
			if !strings.Contains(c.script, "§") {
				t.Fatal("the script does not run the command")
			}
			if output, err := runToItsEnd(t, strings.ReplaceAll(c.script, "§", c.command), checkout, env); err != nil || !matches(c.prints, output) {
				t.Errorf("want %q, got %v:\n%.5000s", c.prints, err, output)
			}
		})
	}
}

// runToItsEnd runs a script, and then ends whatever that left running.
func runToItsEnd(t *testing.T, script, dir string, env []string) (string, error) {
	const patience = 10 * time.Minute // it may have to compile everything
	ctx, cancel := context.WithTimeout(t.Context(), patience)
	defer cancel()
	log, err := os.Create(filepath.Join(t.TempDir(), "output"))
	check(t, err)
	shell := exec.CommandContext(ctx, "bash", "--norc", "-eo", "pipefail", "-c", script)
	shell.Dir, shell.Env, shell.Stdout, shell.Stderr = dir, env, log, log
	shell.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	check(t, shell.Start())
	failure := shell.Wait()
	_ = syscall.Kill(-shell.Process.Pid, syscall.SIGKILL) // most leave nothing
	check(t, log.Close())
	output, err := os.ReadFile(log.Name())
	check(t, err)
	return string(output), failure
}
