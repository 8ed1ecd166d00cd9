//go:build conformance && unix

package main

import (
	"bytes"
	"crypto/sha256"
	"fmt"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/hesod/hesod/examples/shop"
	"github.com/hesod/hesod/internal/version"
)

// newcomer has an empty folder and an empty home. Of this machine it has only
// the tools, and Go's caches. Nothing is fetched.
type newcomer struct {
	t   *testing.T
	dir string
	env []string
}

func arrive(t *testing.T, machine []string) newcomer {
	home := t.TempDir()
	return newcomer{t, t.TempDir(), append(slices.Clip(machine), "HOME="+home, "GOPROXY=off", "PIP_NO_INDEX=1", "PIP_DISABLE_PIP_VERSION_CHECK=1",
		"npm_config_offline=true", "npm_config_audit=false", "npm_config_update_notifier=false")}
}

func (n newcomer) sh(script string, env ...string) string {
	n.t.Helper()
	var stderr bytes.Buffer
	cmd := exec.CommandContext(n.t.Context(), "sh", "-ec", script)
	cmd.Dir, cmd.Env, cmd.Stderr = n.dir, slices.Concat(n.env, env), &stderr
	output, err := cmd.Output()
	if err != nil {
		n.t.Fatalf("%s: %v\n%s%s", script, err, output, &stderr)
	}
	return strings.TrimSpace(string(output))
}

// toolsOf gives what a newcomer needs of this machine. Python is named by its
// own path, since a version manager's shim would look in the home.
func toolsOf(here newcomer) []string {
	return strings.Split(here.sh(`
		echo "PATH=$(go env GOROOT)/bin:$(dirname "$(node -p process.execPath)"):$PATH"
		echo "PYTHON=$(python3 -c 'import sys; print(sys.executable)')"
		for name in GOCACHE GOMODCACHE; do echo "$name=$(go env $name)"; done`), "\n")
}

// snapshot commits the working tree, as it is, to a repository of its own.
var snapshot = `
	export GIT_CONFIG_GLOBAL=/dev/null
	git init -q "$REPO"
	git ls-files -z --cached --others --exclude-standard |
		git --git-dir "$REPO/.git" --work-tree . update-index -z --add --remove --stdin
	git -C "$REPO" -c user.name=test -c user.email=test@example.com commit -qm snapshot
	git -C "$REPO" branch -M main
	git -C "$REPO" tag v` + version.Release // under a version that stays the same, Go keeps what it has compiled

const logInAndStamp = `
	hesod open "$SHOP" --session shop > /dev/null
	hesod fill --session shop --label Username "$ACCOUNT" > /dev/null
	hesod fill --session shop --label Password "$PASSWORD" > /dev/null
	hesod click --session shop --text 'Sign in' > /dev/null
	hesod read --session shop --only text
	hesod session.stamp shop > orders.plat`

// The clients must find the binary that they carry, so these run with no hesod on PATH.
const (
	pythonFlow = `venv/bin/python - <<'END'
import os, hesod
with hesod.session() as s:
    s.open(os.environ["SHOP"])
    s.fill(label="Username", value=os.environ["ACCOUNT"])
    s.fill(label="Password", value=os.environ["PASSWORD"])
    s.click(text="Sign in")
    print(s.read()["text"])
    s.stamp(path="orders.plat")
END`
	nodeFlow = `node --input-type=module - <<'END'
import hesod from 'hesod';
await hesod.session(async (s) => {
  await s.open(process.env.SHOP);
  await s.fill({ label: 'Username', value: process.env.ACCOUNT });
  await s.fill({ label: 'Password', value: process.env.PASSWORD });
  await s.click({ text: 'Sign in' });
  console.log((await s.read()).text);
  await s.stamp({ path: 'orders.plat' });
});
END`
	// The interpreter's own pip installs into the empty environment, which saves seconds.
	pipInstall = `"$PYTHON" -m venv --without-pip venv && "$PYTHON" -m pip --python venv/bin/python install -q `
	npmInstall = `echo {} > package.json && npm install --silent `
	// Git is told of the snapshot as docs/install.md says. The other modules come from those that this machine has.
	goInstall = `git config --global "url.file://$REPO.insteadOf" https://github.com/hesod/hesod
		export GOPRIVATE=github.com/hesod GIT_ALLOW_PROTOCOL=file
		export GOPROXY="file://$GOMODCACHE/cache/download" GOMODCACHE="$HOME/modules" GOSUMDB=off GOFLAGS=-modcacherw
		CGO_ENABLED=0 go install -trimpath github.com/hesod/hesod/cmd/hesod@main`
)

func TestEveryInstallLogsInStampsAndReplays(t *testing.T) {
	here := newcomer{t, "../..", os.Environ()}
	dist, repo := t.TempDir(), t.TempDir()
	machine := append(toolsOf(here), "DIST="+dist, "REPO="+repo)
	here.sh(`make dist PLATFORMS=`+runtime.GOOS+"/"+runtime.GOARCH+` DIST="$DIST"`+snapshot, "DIST="+dist, "REPO="+repo)
	checkSums(t, dist)
	machine = append(machine, "REGISTRY="+serveRegistry(t, dist))
	packaged := arrive(t, machine).sh(`tar -xzf "$DIST"/*.tar.gz && cat hesod-*/hesod | cksum`)

	const sitePackage = "venv/lib/*/site-packages/hesod"
	for _, way := range []struct {
		name, install string
		// commands is the folder that has the command, and binary the packaged one, if any.
		commands, binary, notices, flow string
	}{
		{"archive", `tar -xzf "$DIST"/*.tar.gz`, "hesod-*", "hesod-*/hesod", "hesod-*", ""},
		{"wheel", pipInstall + `"$DIST"/*.whl`, "venv/bin", sitePackage + "/bin/hesod", sitePackage + "-*/licenses", pythonFlow},
		{"npm package", npmInstall + `"$DIST"/hesod-*-npm-*.tgz`, "node_modules/.bin", "node_modules/hesod/bin/hesod", "node_modules/hesod", nodeFlow},
		{"npm registry", npmInstall + `--no-offline --registry "$REGISTRY" hesod && test "$(ls node_modules | wc -l)" -eq 2`,
			"node_modules/.bin", "node_modules/hesod-*/bin/hesod", "node_modules/hesod-*", nodeFlow},
		{"pip in a checkout", `git clone -q "file://$REPO" . && ` + pipInstall + ".", "venv/bin", sitePackage + "/bin/hesod", sitePackage + "-*/licenses", pythonFlow},
		{"pip from git", pipInstall + `"git+file://$REPO"`, "venv/bin", sitePackage + "/bin/hesod", sitePackage + "-*/licenses", pythonFlow},
		{"npm from git", npmInstall + `"git+file://$REPO"`, "node_modules/.bin", "node_modules/hesod/clients/node/bin/hesod", "node_modules/hesod/clients/node/bin", nodeFlow},
		{"go install", `git clone -q "file://$REPO" hesod && CGO_ENABLED=0 go -C hesod install -trimpath ./cmd/hesod && rm -rf hesod`, `"$HOME"/go/bin`, "", "", ""},
		{"go install from git", goInstall, `"$HOME"/go/bin`, "", "", ""},
		{"make install", `git clone -q "file://$REPO" hesod && make -C hesod install && rm -rf hesod`, `"$HOME"/.local/bin`, "", "", ""},
	} {
		t.Run(way.name, func(t *testing.T) {
			t.Parallel()
			n := arrive(t, machine)
			n.sh(way.install)
			onPath := `PATH="$(cd ` + way.commands + ` && pwd):$PATH"; `
			if got := n.sh(onPath + "hesod --version"); got != "hesod "+version.Release {
				t.Errorf("the version is %q", got)
			}
			if way.binary != "" {
				if n.sh("cat "+way.binary+" | cksum") != packaged {
					t.Error("the binary is not the archive's, so the build is not reproducible")
				}
				n.sh(`for text in 'dop251/goja .*: LICENSE' 'LICENSE_V8' 'LICENSE-UNICODE' 'The Go Authors'; do grep -q "$text" ` + way.notices + `/THIRD-PARTY-NOTICES.txt; done`)
			}
			n.record(onPath+logInAndStamp, onPath)
			if way.flow != "" {
				n.record(way.flow, onPath)
			}
		})
	}
	t.Run("DESTDIR", func(t *testing.T) {
		t.Parallel()
		left := arrive(t, machine).sh(`git clone -q "file://$REPO" hesod
			make -sC hesod install DESTDIR="$PWD/a stage" PREFIX=/opt/x > /dev/null
			"a stage/opt/x/bin/hesod" completion bash | cmp - "a stage/opt/x/share/bash-completion/completions/hesod"
			grep -q '^ExecStart="/opt/x/bin/hesod" serve --socket' "a stage/opt/x/share/systemd/user/hesod.service"
			make -sC hesod uninstall DESTDIR="$PWD/a stage" PREFIX=/opt/x
			find "a stage" -type f`)
		if left != "" {
			t.Errorf("uninstall left %s", left)
		}
	})
}

// record runs a flow that prints the orders and writes orders.plat, and replays that with the shop off.
func (n newcomer) record(flow, onPath string) {
	n.t.Helper()
	site := httptest.NewServer(shop.New(shop.Pages))
	defer site.Close()
	orders := n.sh("rm -f orders.plat\n"+flow, "SHOP="+site.URL, "ACCOUNT="+shop.Username, "PASSWORD="+shop.Password)
	if !strings.Contains(orders, "Your orders") || !strings.Contains(orders, "1001") {
		n.t.Errorf("no orders in %s", orders)
	}
	site.Close()
	n.sh(onPath + `hesod run orders.plat > replayed.plat
		hesod verify replayed.plat
		stamped=$(hesod info --hash-only orders.plat)
		test "$(hesod info --hash-only replayed.plat)" = "$stamped"`)
}

func checkSums(t *testing.T, dist string) {
	packages, err := filepath.Glob(filepath.Join(dist, "hesod-*"))
	check(t, err)
	var want []byte
	for _, path := range packages {
		data, err := os.ReadFile(path)
		check(t, err)
		want = fmt.Appendf(want, "%x  %s\n", sha256.Sum256(data), filepath.Base(path))
	}
	if got, _ := os.ReadFile(filepath.Join(dist, "SHA256SUMS")); len(packages) != 4 || !bytes.Equal(got, want) {
		t.Errorf("SHA256SUMS is\n%s\nfor\n%s", got, want)
	}
}
