//go:build conformance

// These tests run each client's suite and examples against the built binary. `make clients` prepares them.
package clients_test

import (
	"cmp"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/hesod/hesod/examples/shop"
	"github.com/hesod/hesod/internal/sharedtest"
)

// With a file named flood in its folder, the engine first gives 1,000 commands with 8 kB of output each.
const fakeEngine = `#!/bin/sh
echo '{"type":"thread.started","thread_id":"t1"}'
[ -e flood ] && awk 'BEGIN { for (i = 0; i < 1000; i++)
  printf "{\"type\":\"item.completed\",\"item\":{\"id\":\"c%d\",\"type\":\"command_execution\",\"command\":\"x\",\"aggregated_output\":\"é%08000d\",\"exit_code\":0}}\n", i, i }'
echo '{"type":"item.completed","item":{"id":"1","type":"agent_message","text":"done"}}'
[ -e linger ] && exec sleep 600
echo '{"type":"turn.completed","usage":{"input_tokens":3,"output_tokens":2}}'
`

// user is an empty folder in which both clients can be imported, and an environment that reaches only the site.
type user struct {
	t               *testing.T
	root, dir, site string
	env             []string
}

func newUser(t *testing.T) *user {
	if os.Getenv("HESOD") == "" {
		t.Fatal("HESOD must name the binary: use `make clients`")
	}
	root, err := filepath.Abs("..")
	u := &user{t: t, root: root, dir: t.TempDir(), site: serveSite(t)}
	modules := filepath.Join(u.dir, "node_modules")
	if err := cmp.Or(err, os.Mkdir(modules, 0o700), os.Symlink(root+"/clients/node", modules+"/hesod")); err != nil {
		t.Fatal(err)
	}
	u.env = []string{
		"PATH=" + os.Getenv("PATH"), "HOME=" + u.dir, "HESOD=" + os.Getenv("HESOD"), "HESOD_HOME=" + u.dir + "/state", "SITE=" + u.site,
		"PYTHONPATH=" + root + "/clients/python", "PYTHONDONTWRITEBYTECODE=1",
		"HESOD_SECRET_SHOP=" + shop.Password, "HESOD_SECRET_SHOP_ORIGINS=" + u.site,
		"HERU_PROFILES_FILE=" + u.write("profiles.toml", "[profiles.fake]\nengine = 'codex'\ncommand = ['"+u.write("engine", fakeEngine)+"']\n"),
	}
	for _, engine := range []string{"mojeek", "brave", "marginalia", "wiki", "ddg", "ddg_lite"} {
		u.env = append(u.env, "HESOD_SEARCH_URL_"+strings.ToUpper(engine)+"="+u.site+"/"+engine)
	}
	return u
}

func (u *user) write(name, text string) string {
	path := filepath.Join(u.dir, name)
	if err := os.WriteFile(path, []byte(text), 0o700); err != nil {
		u.t.Fatal(err)
	}
	return path
}

func (u *user) read(path string) string {
	text, err := os.ReadFile(path)
	if err != nil {
		u.t.Fatal(err)
	}
	return string(text)
}

func (u *user) run(program string, args ...string) string {
	u.t.Helper()
	cmd := exec.CommandContext(u.t.Context(), program, args...)
	cmd.Dir, cmd.Env = u.dir, u.env
	output, err := cmd.CombinedOutput()
	if err != nil {
		u.t.Fatalf("%v\n%s", err, output)
	}
	return string(output)
}

func python() string { return cmp.Or(os.Getenv("PYTHON"), "python3") }

func TestPython(t *testing.T) {
	u := newUser(t)
	t.Log(u.run(python(), "-W", "error", "-m", "unittest", "discover", "-s", u.root+"/clients/python/tests"))
}

func TestNode(t *testing.T) {
	u := newUser(t)
	t.Log(u.run("node", "--test-reporter=spec", u.root+"/clients/node/test/client.test.mjs"))
}

func TestOpenRPC(t *testing.T) {
	u := newUser(t)
	t.Log(u.run("node", "--test-reporter=spec", u.root+"/clients/openrpc.test.mjs"))
}

func TestExamplesLogInScrapeStampAndReplay(t *testing.T) {
	for example, program := range map[string]string{"python/scrape.py": python(), "node/scrape.mjs": "node"} {
		t.Run(example, func(t *testing.T) {
			u := newUser(t)
			output := u.run(program, u.write(filepath.Base(example), u.read(u.root+"/examples/"+example)), u.site)
			hashes := regexp.MustCompile(`stamped  (\w{64})\nreplayed (\w{64})\n$`).FindStringSubmatch(output)
			if !strings.Contains(output, "1002 Café press") || hashes == nil || hashes[1] != hashes[2] {
				t.Errorf("got:\n%s", output)
			}
			if strings.Contains(u.read(u.dir+"/orders.plat"), shop.Password) {
				t.Error("the plat holds the password")
			}
		})
	}
}

// runBlocks runs each Python and JavaScript block of a Markdown text, and counts them.
func (u *user) runBlocks(markdown string) int {
	blocks := regexp.MustCompile("(?s)```(python|js)\n(.*?)```").FindAllStringSubmatch(markdown, -1)
	for _, block := range blocks {
		if block[1] == "js" {
			u.run("node", u.write("block.mjs", block[2]))
		} else {
			u.run(python(), u.write("block.py", block[2]))
		}
	}
	return len(blocks)
}

func TestHesosExamplesNeedOnlyAnotherImport(t *testing.T) {
	u := newUser(t)
	readme := regexp.MustCompile(`"https://[^"]*"`).ReplaceAllString(string(sharedtest.Read(t, "seeds/heso-0.3.1.txt")), `"`+u.site+`/start"`)
	// The last Python block goes on from the one before it.
	readme = strings.NewReplacer("```python\npage", "```python\nimport hesod as heso\npage", "import heso\n", "import hesod as heso\n", `"@ixla/heso"`, `"hesod"`).Replace(readme)
	if count := u.runBlocks(readme); count != 5 {
		t.Errorf("ran %d examples, want 5", count)
	}
}
