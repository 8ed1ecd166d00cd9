package consoleapi_test

import (
	"encoding/json"
	"testing"

	"github.com/hesod/hesod/engine/enginetest"
)

func TestArgumentsAreKeptAsTheyWere(t *testing.T) {
	p := enginetest.Load(t, `<script>const o = {n: 1}; console.warn("a", o, undefined); o.n = 2
		console.log({get bad() { throw 1 }}); console.assert(true); console.assert(false, "why"); console.count(); console.count()</script>`)
	got, err := json.Marshal(p.Console)
	want := `[{"level":"warn","args":["a",{"n":1},null]},{"level":"log","args":["[not shown: too large, or it threw]"]},` +
		`{"level":"error","args":["Assertion failed","why"]},{"level":"log","args":["default: 1"]},{"level":"log","args":["default: 2"]}]`
	if err != nil || string(got) != want {
		t.Errorf("got %s, %v", got, err)
	}
}

func TestLinesAreBounded(t *testing.T) {
	p := enginetest.Load(t, `<script>console.log("x".repeat(1e6), Array(1e5).fill(0))</script>`)
	if got, err := json.Marshal(p.Console); err != nil || len(p.Console) != 1 || len(got) > 20_000 {
		t.Errorf("%d lines of %d bytes, %v", len(p.Console), len(got), err)
	}
}
