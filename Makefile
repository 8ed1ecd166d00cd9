# `make build`, `make demo` and `make test` need only Go.

# The folder of conformance data: test vectors, browser cases and the benchmark.
SHARED ?= ../shared
GOLANGCI_LINT ?= golangci-lint
RUFF ?= ruff
MYPY ?= mypy
SHELLCHECK ?= shellcheck
# `make conformance` runs the tests whose names match this, in these packages.
TESTS ?= .
PACKAGES ?= ./...
# `make fuzz` tries this many mutants of each seed input; another FUZZ_SEED tries others.
FUZZ_COUNT ?= 1000
FUZZ_SEED ?= 1
DRIVERS ?= chromium,hesod,jsdom,happy-dom
WORKLOADS ?= cold,pages,login,call$(if $(DEMO_DIR),$(comma)shop)$(if $(SPEEDOMETER_DIR),$(comma)todo$(comma)news$(comma)density)
# `make bench` takes this many samples of each case, or else as many as suit each workload.
REPS ?=
# `make bench-scale` and `make bench-mcp` run only the cases that match this.
FILTER ?=
SOAK_SESSIONS ?= 1000
# `make shop` listens here; 0 picks a free port.
PORT ?= 8000
NODE_PATH ?= $(CURDIR)/bench/node_modules
# `make install` writes below $(DESTDIR)$(PREFIX).
PREFIX ?= $(HOME)/.local
# `make dist` builds for these, such as linux/amd64, or else for all six.
PLATFORMS ?=
DIST ?= dist

comma := ,
binary := $(CURDIR)/bin/hesod
suites := cmd/hesod/testdata/conformance
frameworks := cmd/hesod/testdata/frameworks
agents := cmd/hesod/testdata/agents
# Go compiles everything again for other flags, so all targets use those of a release.
export CGO_ENABLED := 0
export GOFLAGS := $(filter-out -trimpath,$(shell go env GOFLAGS)) -trimpath
# Go's test cache cannot see the programs that a test builds or starts. `make lint` runs vet.
go_test := go test -count=1 -timeout 15m -vet=off

.PHONY: build demo test race fuzz lint conformance bench bench-mcp bench-scale soak shared-data

build:
	go build -o bin/hesod ./cmd/hesod

.PHONY: install uninstall dist generate manual manifests

installed = $(DESTDIR)$(PREFIX)
completions := bash:bash-completion/completions/hesod zsh:zsh/site-functions/_hesod fish:fish/vendor_completions.d/hesod.fish

install: build
	install -d "$(installed)/bin" "$(installed)/share/systemd/user"
	install -m 755 bin/hesod "$(installed)/bin/hesod"
	sed 's|%h/.local/bin|$(PREFIX)/bin|' cmd/hesod/hesod.service > bin/hesod.service
	install -m 644 bin/hesod.service "$(installed)/share/systemd/user/hesod.service"
	@for pair in $(completions); do \
		path="$(installed)/share/$${pair#*:}"; \
		install -d "$${path%/*}" && install -m 644 "cmd/hesod/completions/$${pair%:*}" "$$path" || exit 1; \
	done
	@case ":$$PATH:" in *":$(PREFIX)/bin:"*) ;; *) echo "hesod is in $(PREFIX)/bin: add that folder to PATH." ;; esac

uninstall:
	rm -f "$(installed)/bin/hesod" "$(installed)/share/systemd/user/hesod.service"
	@for pair in $(completions); do rm -f "$(installed)/share/$${pair#*:}"; done

dist:
	go run ./internal/pack dist "$(DIST)" $(PLATFORMS)

generate: manual manifests
	go run ./internal/generate

manifests:
	go run ./internal/pack manifests

manual:
	go test ./cmd/hesod -run '^TestManualIsCurrent$$' -write-manual

.PHONY: shop

shop:
	go run ./examples/shop/serve -port $(PORT)

demo: build
	go run ./examples/demo -hesod bin/hesod

test:
	$(go_test) ./...

# The manual's and the examples' commands start many processes, each slow under the detector.
# By default it also sleeps for a second as each package's tests end.
race:
	CGO_ENABLED=1 GORACE=atexit_sleep_ms=0 $(go_test) -race -skip '^Test(Docs|Example|Demo|EveryCommandHasExamples)' ./...

fuzz:
	FUZZ_COUNT=$(FUZZ_COUNT) FUZZ_SEED=$(FUZZ_SEED) $(go_test) -run '^Fuzz' \
		$$(grep -rl --include='*_test.go' --exclude-dir=node_modules '^func Fuzz' . | xargs -n 1 dirname | sort -u)

lint:
	@unformatted=$$(find . -name node_modules -prune -o -name '*.go' -exec gofmt -l {} +) && \
		{ test -z "$$unformatted" || { printf 'These need gofmt:\n%s\n' "$$unformatted" >&2; exit 1; }; }
	go vet -tags conformance ./...
	$(GOLANGCI_LINT) run
	$(SHELLCHECK) --shell=bash .ci/run cmd/hesod/completions/bash
	$(SHELLCHECK) examples/*/*.sh

.PHONY: framework-apps suite-apps

# The tests fetch nothing, and one installs hesod with this machine's modules as its proxy.
conformance: shared-data framework-apps suite-apps build $(agents)/node_modules clients/node_modules bench/node_modules
	go mod download
	HESOD="$(binary)" HESOD_SHARED="$$(cd "$(SHARED)" && pwd)" $(go_test) -tags conformance -run '$(TESTS)' $(PACKAGES)

# Nuxt and SvelteKit write the types of their routes as they build.
framework-apps: $(frameworks)/node_modules
	npm --prefix $(frameworks) run build
	npm --prefix $(frameworks) run check

suite-apps: $(suites)/node_modules bench/mcp/node_modules
	npm --prefix bench/mcp run check
	npm --prefix $(suites) run check
	npm --prefix $(suites) run build

.PHONY: clients lint-clients

# `make conformance` runs these tests too. PYTHON names another interpreter for them.
clients: lint-clients build
	HESOD="$(binary)" HESOD_SHARED="$$(cd "$(SHARED)" 2>/dev/null && pwd)" $(go_test) -tags conformance ./clients

lint-clients: clients/node_modules
	$(RUFF) check .
	MYPYPATH=clients/python $(MYPY) --strict clients/python/hesod clients/python/backend clients/bench examples/python
	npm --prefix clients run check

bench: shared-data build bench/node_modules
	HESOD="$(binary)" NODE_PATH="$(NODE_PATH)" node "$(SHARED)/tools/bench/run.mjs" --drivers $(DRIVERS) --workloads $(WORKLOADS) $(if $(REPS),--reps $(REPS))

bench-mcp: shared-data build bench/mcp/node_modules
	HESOD="$(binary)" node bench/mcp/snapshots.js "$(SHARED)/pages" '$(FILTER)'

bench-scale: build
	go run ./bench/scale -hesod bin/hesod -filter '$(FILTER)'

soak:
	SOAK_SESSIONS=$(SOAK_SESSIONS) $(go_test) -run '^$$' -bench Soak ./session

shared-data:
	@test -f "$(SHARED)/tools/bench/run.mjs" || { \
		echo "The conformance data is not at $(SHARED). It is kept outside this repository: name its folder with SHARED=PATH." >&2; \
		exit 1; }

%/node_modules: %/package.json %/package-lock.json
	npm --prefix $* ci --ignore-scripts --no-audit --no-fund
	@touch $@
