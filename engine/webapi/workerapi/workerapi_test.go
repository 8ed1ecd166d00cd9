package workerapi_test

import (
	"errors"
	"net/http"
	"os"
	"testing"

	"github.com/dop251/goja"

	"github.com/hesod/hesod/engine/enginetest"
	"github.com/hesod/hesod/internal/weburl"
)

func TestScripts(t *testing.T) {
	testdata := os.DirFS("testdata")
	enginetest.Cases(t, testdata, http.FileServerFS(testdata))
}

func TestWorkersEndWithTheirDocument(t *testing.T) {
	p := enginetest.Load(t, `<script>new Worker("data:text/javascript,setInterval(() => console.log(1), 10)")</script>`)
	if len(p.Console) == 0 {
		t.Fatal("the worker logged nothing")
	}
	p.Open(weburl.MustParse("about:blank"), "")
	p.Settle()
	p.Console = nil
	if p.Eval(`new Promise(resolve => setTimeout(resolve, 100))`); len(p.Console) > 0 {
		t.Errorf("the worker still runs: %v", p.Console)
	}
}

func TestInterruptReachesAWorker(t *testing.T) {
	var p *enginetest.Page
	p = enginetest.Serve(t, ``, http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Type", "text/javascript")
		p.Group.Interrupt(errors.New("stop"))
	}))
	defer func() {
		if stopped, ok := recover().(*goja.InterruptedError); !ok {
			t.Errorf("the worker ended with %v", stopped)
		}
	}()
	p.Eval(`new Worker("data:text/javascript,try { importScripts('http://localhost/a.js') } finally { for (;;); }"), 0`)
}
