package window_test

import (
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"strings"
	"testing"

	"github.com/hesod/hesod/engine/enginetest"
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
