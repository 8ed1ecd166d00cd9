//go:build unix

// Package bench takes the steps of the shop, todo and news workloads through the engine alone, in one process, so
// that they can be profiled. No daemon, pipe or socket is in these times.
package bench

import (
	"encoding/json"
	"fmt"
	"mime"
	"net/http"
	"os"
	"path"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/hesod/hesod/engine"
	"github.com/hesod/hesod/engine/enginetest"
	"github.com/hesod/hesod/engine/host"
	"github.com/hesod/hesod/engine/window"
	"github.com/hesod/hesod/session/pages"
)

func BenchmarkShop(b *testing.B) {
	visits(b, folder(b, "DEMO_DIR", "public"), func(v *visit) {
		v.open("/campfire-commerce/")
		v.want(`document.querySelector('#product-name').textContent`, `"Outdoor Odyssey Nomad Backpack 60 liters"`)
		v.want(`document.querySelector('#product-price').textContent`, `"$244.99"`)
		v.want(`document.querySelector('#product-image').getAttribute('src')`, `"images/nomad_000.jpg"`)
		v.want(`[...document.querySelectorAll('#product-related > div')].map((e) => e.querySelector('h4').textContent).length`, "3")
		v.want(`[...document.querySelectorAll('#product-reviews > div')].map((e) => e.querySelector('p').textContent).length`, "3")
	})
}

func BenchmarkTodo(b *testing.B) {
	site := folder(b, "SPEEDOMETER_DIR", "")
	for app := range strings.FieldsSeq(`vanilla-examples/javascript-es5 vanilla-examples/javascript-es6-webpack
		vanilla-examples/javascript-web-components architecture-examples/angular architecture-examples/backbone
		architecture-examples/jquery architecture-examples/lit architecture-examples/preact architecture-examples/react
		architecture-examples/react-redux architecture-examples/svelte architecture-examples/vue`) {
		input, toggle := ".new-todo", ".toggle"
		if strings.HasSuffix(app, "web-components") {
			input, toggle = ".new-todo-input", ".toggle-todo-input"
		}
		b.Run(path.Base(app), func(b *testing.B) {
			visits(b, site, func(v *visit) {
				v.open("/suites/todomvc/" + app + "/dist/index.html")
				for i := range 20 {
					v.act("fill", input, params{"value": fmt.Sprintf("Task %d of the day", i+1)})
					v.act("press", input, params{"key": "Enter"})
				}
				v.waitText("20 items left")
				v.act("click", toggle, params{})
				v.waitText("19 items left")
				v.waitText("Task 20 of the day")
			})
		})
	}
}

func BenchmarkNews(b *testing.B) {
	site := folder(b, "SPEEDOMETER_DIR", "")
	const headings = `[...document.querySelectorAll('main h2')].map((e) => e.textContent.trim())`
	for _, name := range []string{"next", "nuxt"} {
		b.Run(name, func(b *testing.B) {
			visits(b, site, func(v *visit) {
				v.open("/suites/newssite/news-" + name + "/dist/index.html")
				v.want(headings+`.includes('Happening Now')`, "true")
				v.act("click", "#navbar-navlist-us-link", params{})
				v.want(headings+`.includes('Around the Nation')`, "true")
				v.call("read", params{"only": []string{"text"}})
			})
		})
	}
}

// folder serves the folder that an environment variable names, reading each file once.
func folder(b *testing.B, variable, below string) http.Handler {
	root, files := os.Getenv(variable), map[string][]byte{}
	if root == "" {
		b.Skip(variable + " is not set")
	}
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		name := r.URL.Path
		if strings.HasSuffix(name, "/") {
			name += "index.html"
		}
		if _, read := files[name]; !read {
			files[name], _ = os.ReadFile(path.Join(root, below, name))
		}
		if files[name] == nil {
			w.WriteHeader(http.StatusNotFound)
		}
		w.Header().Set("Content-Type", mime.TypeByExtension(path.Ext(name)))
		_, _ = w.Write(files[name])
	})
}

// visits times steps in one new browser after another, once a first has filled the caches.
func visits(b *testing.B, site http.Handler, steps func(*visit)) {
	once := func() { steps(newVisit(b, site)) }
	once()
	b.ReportAllocs()
	before := processorTime()
	for b.Loop() {
		once()
	}
	b.ReportMetric((processorTime()-before).Seconds()*1000/float64(b.N), "cpu-ms/op")
}

func processorTime() time.Duration {
	var usage syscall.Rusage
	_ = syscall.Getrusage(syscall.RUSAGE_SELF, &usage)
	return time.Duration(usage.Utime.Nano() + usage.Stime.Nano())
}

// forgetful is a host that keeps no checkpoints.
type forgetful struct{ host.Host }

func (forgetful) Checkpoint([]byte) {}

type params = map[string]any

type visit struct {
	b      *testing.B
	runner *pages.Runner
	start  *engine.Options
}

func newVisit(b *testing.B, site http.Handler) *visit {
	start := &engine.Options{Options: window.Options{Now: 1_700_000_000_000, UserAgent: "hesod"}}
	return &visit{b, pages.NewRunner(forgetful{enginetest.NewHost(site)}), start}
}

func (v *visit) call(verb string, p params) string {
	encoded, _ := json.Marshal(p)
	reply := v.runner.Do(pages.Call{Verb: verb, Params: encoded, PageID: "p1", Gap: 1, Start: v.start})
	if v.start = nil; reply.Err != nil || reply.Shortfall != nil {
		v.b.Fatal(verb, p, reply.Err, reply.Shortfall)
	}
	return string(reply.Result)
}

func (v *visit) open(path string) {
	v.call("open", params{"url": enginetest.Origin + path, "only": []string{"url"}})
}

func (v *visit) act(verb, selector string, p params) {
	p["locator"], p["only"] = params{"selector": selector, "nth": 0}, []string{"ok"}
	v.call(verb, p)
}

func (v *visit) waitText(text string) {
	v.call("wait", params{"text_contains": text, "only": []string{"ok"}})
}

func (v *visit) want(script, value string) {
	if got := v.call("eval", params{"js": script, "only": []string{"value"}}); got != `{"value":`+value+`}` {
		v.b.Fatalf("%s gave %s, not %s", script, got, value)
	}
}
