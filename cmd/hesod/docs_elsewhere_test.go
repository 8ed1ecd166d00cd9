//go:build unix

package main

import (
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"
)

// ranElsewhere is a command of the manual that needs the checkout, a toolchain or the system.
type ranElsewhere struct {
	command string
	// file has the test or the step that runs it, and proof is that test's name or that step's text.
	file, proof string
}

const (
	programTests = "cmd/hesod/programs_test.go"
	clientTests  = "clients/clients_test.go"
	installTests = "internal/pack/install_test.go"
)

// TestDocs runs every command but these and those of fromCheckout, and fails on one that it cannot run.
var elsewhere = []ranElsewhere{
	{"make test", ".ci/run", " make test\n"},
	{"make race", ".ci/run", "\nmake race\n"},
	{"make fuzz", ".ci/run", "\nmake fuzz\n"},
	{"make lint", ".ci/run", "\nmake lint "},
	{"make clients", ".ci/run", "\nmake clients "},
	{"make conformance", ".ci/run", "\nmake conformance "},
	{".ci/run", ".ci/run", "#!/usr/bin/env bash"}, // it is CI
	{"make install", installTests, "make -C hesod install"},
	{"make uninstall", installTests, "make -sC hesod uninstall"},
	{"make dist", installTests, "make dist"},
	{"make dist PLATFORMS=linux/amd64", installTests, "make dist PLATFORMS="},
	{"CGO_ENABLED=0 go install -trimpath ./cmd/hesod", installTests, "install -trimpath ./cmd/hesod"},
	{"CGO_ENABLED=0 go install -trimpath github.com/hesod/hesod/cmd/hesod@main", installTests, "CGO_ENABLED=0 go install -trimpath github.com/hesod/hesod/cmd/hesod@main`"},
	{"pip install git+URL", installTests, `{"pip from git"`},
	{"pip install .", installTests, `{"pip in a checkout"`},
	{"pip install dist/hesod-*-PLATFORM.whl", installTests, `{"wheel"`},
	{"npm install git+URL", installTests, `{"npm from git"`},
	{"npm install dist/hesod-*-npm-PLATFORM.tgz", installTests, `{"npm package"`},
	{"examples/shell/orders.sh", programTests, "func TestExampleShell("},
	{"go run ./examples/editor -socket hesod.sock http://localhost:8000/ http://localhost:8000/contact.html", programTests, "func TestExampleEditor("},
	{"examples/agent/ask.sh claude 'What did I spend in all?'", programTests, "func TestExampleAgent("},
	{"hesod stamp examples/regression/plan.json > orders.plat", programTests, "func TestExampleRegression("},
	{`examples/regression/check.sh "$signer" orders.plat`, programTests, "func TestExampleRegression("},
	{"python3 examples/python/scrape.py http://localhost:8000", clientTests, "func TestExamplesLogInScrapeStampAndReplay("},
	{"node scrape.mjs http://localhost:8000", clientTests, "func TestExamplesLogInScrapeStampAndReplay("},
}

// checkoutCommand is a command of the manual that TestDocsCommandsFromACheckout runs.
type checkoutCommand struct {
	command string
	// script has § for the command. It may cut a measurement down, and look at what the command did.
	script string
	// prints is the script's output, with … for any text.
	prints string
}

const (
	oneSample = `GOFLAGS="$GOFLAGS -benchtime=1x" §`
	visitShop = ` > shop.log & until grep -q '^Sign in as' shop.log; do kill -0 $!; sleep 0.05; done
		bin/hesod open "$(sed -n 's/^The shop is at //p' shop.log)" --only title; rm shop.log`
	// The unit's command is run as systemd would run it.
	startUnit = `eval "$(sed -n "s|%t|$XDG_RUNTIME_DIR|; s/^ExecStart=/exec /p" ~/.config/systemd/user/default.target.wants/hesod.service)" &
		until test -S "$XDG_RUNTIME_DIR/hesod.sock"; do kill -0 $!; sleep 0.05; done; kill $!; wait $!; echo stopped`
)

// They run in this order, in one copy of the checkout and one home.
var fromCheckout = []checkoutCommand{
	{"make generate", `rm clients/python/hesod/types.py package.json; sed -i '/^#\+ .*session.fork/d' docs/cli.md docs/protocol.md
		git diff --name-only; §; git diff --exit-code`, "clients/python/hesod/types.py docs/cli.md docs/protocol.md package.json…"},
	{"make install", "§", "…hesod is in …/.local/bin…"},
	{"systemctl --user enable hesod", "§; " + startUnit, "Created symlink … stopped"},
	{"systemd-analyze --user verify hesod.service", "§", ""},
	{"make shop", "§ PORT=0" + visitShop, "…Sign in to the shop…"},
	{"go run ./examples/shop/serve", "§ -port 0" + visitShop, "…Sign in to the shop…"},
	{"make demo", "§", "…Enamel mug…(the same)…(trusted)…"},
	{"go run ./examples/embed", "§", "…Enamel mug…Replayed … signed by heso:…"},
	{"make bench", "§ DRIVERS=hesod WORKLOADS=login REPS=1 | tee bench.log; ! grep FAIL bench.log", "…login…hesod…"},
	{"make bench-mcp", "§ FILTER=^ars-1", "…ars-1…total…the list of tools…"},
	{"make bench-scale", "§ FILTER=pages/form", "…## pages…form…session.stamp…"},
	{"make soak", "§ SOAK_SESSIONS=10", "…BenchmarkSoak…MiB-late…PASS…"},
	{"go test -run '^$' -bench . ./receipts ./plat", oneSample, "…BenchmarkCanonicalize…MB/s…BenchmarkLargePlat…ns/op…"},
	{"go test ./receipts/action -bench Verify", oneSample, "…BenchmarkVerify…MB/s…"},
	{"go test ./adapters -run '^$' -bench Events -cpu 1", oneSample, "…BenchmarkEvents…BenchmarkRecordedEvents…ns/op…"},
	{"go test ./cmd/hesod -run '^$' -bench 'Agent(Events|Latency)'", oneSample + " -skip /00000", "…events/cpu-s…BenchmarkAgentLatency…median-ms…"},
}

var (
	// Within a sentence, this is what reads as a command of another program than hesod.
	docTool = regexp.MustCompile(`^(\w+=\S+ )*((make|go|pip[3x]?|uvx?|npm|npx|pnpm|yarn|node|python3?|git|sudo|\w+ctl|systemd-\w+|` +
		`apt|apt-get|brew|docker|curl|wget|tar|unzip|sha256sum|(ba)?sh|cp|mv|mkdir|chmod) |\.ci/|(\./|examples/)\S+ )`)
	docComment = regexp.MustCompile(`\s+# .*`)
	docPort    = regexp.MustCompile(`localhost:\d+`)
)

func asListed(command string) string {
	return docPort.ReplaceAllString(docComment.ReplaceAllString(command, ""), "localhost:8000")
}

func listedCommands() (all []string) {
	for _, e := range elsewhere {
		all = append(all, e.command)
	}
	for _, c := range fromCheckout {
		all = append(all, c.command)
	}
	return all
}

func runsElsewhere(command string) bool { return slices.Contains(listedCommands(), asListed(command)) }

func commandsInProse(prose string) (commands []string) {
	for _, code := range docCode.FindAllStringSubmatch(prose, -1) {
		if command := strings.Join(strings.Fields(code[1]), " "); docTool.MatchString(command) {
			commands = append(commands, command)
		}
	}
	return commands
}

func TestDocsCommandsThatRunElsewhere(t *testing.T) {
	t.Parallel()
	shown := map[string]bool{}
	for _, page := range docPages(t) {
		for _, command := range commandsInProse(page.prose) {
			if shown[asListed(command)] = true; !runsElsewhere(command) {
				t.Errorf("%s: nothing runs `%s`", page.name, command)
			}
		}
		for _, block := range page.blocks {
			for line := range strings.Lines(block.text) {
				shown[asListed(strings.TrimSpace(strings.TrimPrefix(line, "$ ")))] = true
			}
		}
	}
	for _, e := range elsewhere {
		if source, err := os.ReadFile(inCheckout(t, e.file)); err != nil || !strings.Contains(string(source), e.proof) {
			t.Errorf("%s is said to be run by %q in %s, which is not there", e.command, e.proof, e.file)
		}
	}
	for _, command := range listedCommands() {
		if !shown[command] {
			t.Errorf("no page has %s any more", command)
		}
	}
}

func TestDocsWouldNoticeACommandThatNothingRuns(t *testing.T) {
	t.Parallel()
	for _, command := range []string{"make bench-more", "go test -bench New ./x", "journalctl --user -u hesod", "A=b npm install hesod", "./new.sh now"} {
		if found := commandsInProse("Run `" + command + "` on `a.plat`."); !slices.Equal(found, []string{command}) || runsElsewhere(command) {
			t.Errorf("%s would pass: found %q", command, found)
		}
	}
}
