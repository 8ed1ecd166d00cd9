package netapi_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/hesod/hesod/engine/enginetest"
)

func load(t testing.TB) *enginetest.Page {
	return enginetest.Serve(t, readFile(t, "testdata/page.html"), server)
}

func TestTheConsoleHearsWhyAFetchFailed(t *testing.T) {
	p := load(t)
	p.Want(`fetch(other + '/a').catch(String)`, `"TypeError: Failed to fetch"`)
	if console := fmt.Sprint(p.Console); !strings.Contains(console, "no Access-Control-Allow-Origin header") {
		t.Errorf("console: %s", console)
	}
}

func TestTimeoutCountsFromSend(t *testing.T) {
	load(t).Want(`new Promise(resolve => {
		const x = new XMLHttpRequest(), seen = [];
		x.open('GET', '/a');
		x.onload = x.ontimeout = e => seen.push(e.type, x.readyState, x.status);
		x.onloadend = () => resolve(seen);
		x.send();
		for (const until = Date.now() + 10; Date.now() < until;);
		x.timeout = 5;
	})`, `["timeout",4,0]`)
}

func TestAStreamIsSentWhole(t *testing.T) {
	load(t).Want(`fetch('/a', { method: 'POST', body: streamOf(bytes(97), bytes(98)), duplex: 'half' }).then(r => r.json()).then(seen => seen.body)`, `"ab"`)
}

// TestMisuseThrowsAndNeverPanics calls members at random with arguments of any kind, from listeners and sources too.
func TestMisuseThrowsAndNeverPanics(t *testing.T) {
	load(t).Want(readFile(t, "testdata/misuse.js"), "true")
}

func BenchmarkFetchJSON(b *testing.B) {
	p := load(b)
	for b.Loop() {
		p.Eval(`fetch('/a').then(r => r.json())`)
	}
}

func BenchmarkPipeThousandChunks(b *testing.B) {
	p := load(b)
	for b.Loop() {
		p.Eval(`collect(streamOf(...Array(1000).keys()).pipeThrough(new TransformStream())).then(all => all.length)`)
	}
}
