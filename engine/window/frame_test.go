package window_test

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"slices"
	"strings"
	"testing"

	"github.com/hesod/hesod/engine/enginetest"
	"github.com/hesod/hesod/internal/limits"
	"github.com/hesod/hesod/internal/weburl"
)

func framesSite(w http.ResponseWriter, r *http.Request) {
	if r.URL.Path == "/frames.js" {
		http.ServeFile(w, r, "testdata/frames.js")
		return
	}
	if name, value, ok := strings.Cut(r.FormValue("header"), ": "); ok {
		w.Header().Set(name, value)
	}
	w.Header().Set("Content-Type", "text/html")
	_, _ = io.WriteString(w, r.FormValue("html"))
}

func TestFramesAsInChromium(t *testing.T) {
	load := func(t *testing.T) *enginetest.Page {
		t.Helper()
		return enginetest.Serve(t, `<!doctype html><body><script src="/frames.js"></script>`, http.HandlerFunc(framesSite))
	}
	var cases []struct{ Name, Want string }
	if err := json.Unmarshal([]byte(load(t).Eval("cases")), &cases); err != nil {
		t.Fatal(err)
	}
	for i, c := range cases {
		t.Run(c.Name, func(t *testing.T) { load(t).Want(fmt.Sprintf("cases[%d].run()", i), c.Want) })
	}
}

func TestFrameWithoutScriptStartsNoRuntime(t *testing.T) {
	p := enginetest.Serve(t, `<iframe src="http://127.0.0.1/page?html=a"></iframe><iframe srcdoc="b"></iframe>`, http.HandlerFunc(framesSite))
	p.Want(`frames[0].postMessage(1, "*"); localStorage.k = 1; [length, frames[1] === frames[1]]`, `[2,true]`)
	for _, child := range p.Window.Children() {
		if child.RanScript() {
			t.Errorf("%s has a runtime", child.Doc.URL)
		}
	}
}

func TestFramesAreLimited(t *testing.T) {
	p := enginetest.Load(t, ``)
	p.Group.Limits = limits.Set{limits.Frames.Name: 3}
	p.Want(`document.body.innerHTML = '<iframe></iframe>'.repeat(2); frames[0].document.body.innerHTML = document.body.innerHTML;
		[length, frames[0].length, frames[0].document.body.lastChild.contentWindow]`, `[2,1,null]`)
}

// Whatever a frame's handlers do to it or to its parent, at whatever moment, must leave the engine whole.
func TestFramesSurviveTheirOwnHandlers(t *testing.T) {
	for _, moment := range []string{"script", "load", "beforeunload", "pagehide", "popstate"} {
		for _, deed := range []string{
			"element.remove()", "element.after(element.cloneNode()); element.remove()", "up.document.body.append(element)", "element.src = '/page'",
			"location.reload()", "up.location = '/page'", "history.back()", "history.pushState(1, ''); up.history.go(-1)", "document.write('<iframe>')",
			"up.document.write('x')", "document.body.append(up.document.body)", "window.open('', '_parent').close(); window.open().close()",
			"location = 'javascript:`x`'",
		} {
			t.Run(moment+": "+deed, func(t *testing.T) {
				p := enginetest.Serve(t, `<body><script src="/frames.js"></script>`, http.HandlerFunc(framesSite))
				first := p.Window
				p.Eval(fmt.Sprintf(`window.times = 3; void (window.frame = add({src: script(%q)}))`, `const up = parent, element = frameElement,
					deed = () => { if (up.times-- > 0) { `+deed+` } }; addEventListener('`+moment+`', deed); if ('`+moment+`' === 'script') deed()`))
				for _, step := range []string{"frame.contentWindow.location.hash = 1", "frame.src = page('next')", "frame.remove()"} {
					p.Eval("try { " + step + " } catch {}")
				}
				windows := slices.Collect(p.Group.Windows())
				p.Open(weburl.MustParse(enginetest.Origin+"/page?last"), "")
				p.Settle()
				for _, w := range append(windows, first) {
					if w.Current() || !w.Scope.Closed() {
						t.Errorf("%s outlived its tab's document", w.Doc.URL)
					}
				}
			})
		}
	}
}

func TestRemovedFramesScriptCanBeInterrupted(t *testing.T) {
	p := enginetest.Load(t, `<iframe></iframe>`)
	p.Eval(`spin = frames[0].eval("stop => { stop(); for (;;); }"); document.querySelector("iframe").remove()`)
	realm, reason := p.Window.Realm(), errors.New("out of time")
	realm.Check(realm.VM.Set("interrupt", func() { p.Group.Interrupt(reason) }))
	if _, err := realm.RunScript(`spin(interrupt)`, "test"); !errors.Is(err, reason) {
		t.Errorf("got %v", err)
	}
}
