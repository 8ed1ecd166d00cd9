package js

import (
	"os"
	"strings"
	"testing"

	"github.com/dop251/goja"

	"github.com/hesod/hesod/engine/js/native"
)

// outcome is a result as text: the name of an error, or what a promise settled to.
func outcome(value goja.Value, err error) string {
	if err != nil {
		return Describe(err).Name
	}
	if promise, ok := value.Export().(*goja.Promise); ok {
		switch promise.State() {
		case goja.PromiseStatePending:
			return "pending"
		case goja.PromiseStateRejected:
			return Describe(promise.Result()).Name
		}
		value = promise.Result()
	}
	return value.String()
}

func TestLanguage(t *testing.T) {
	table, err := os.ReadFile("testdata/language.txt")
	if err != nil {
		t.Fatal(err)
	}
	for line := range strings.SplitSeq(string(table), "\n") {
		if line == "" || line[0] == '#' {
			continue
		}
		source, want, _ := strings.Cut(line, " ==> ")
		value, err := New(Options{}).RunScript(source, "https://example.test/a.js")
		if got := outcome(value, err); got != want {
			t.Errorf("%s\n got %s (%v)\nwant %s", source, got, err, want)
		}
	}
}

func TestEvaluate(t *testing.T) {
	r := New(Options{})
	for _, step := range []struct{ source, want string }{
		{"const a = 1; let b; class C {}", "undefined"},
		{"const a = 2, { b = 3 } = {}; class C { n = 4 }; [a, b, new C().n, 'a' in globalThis]", "2,3,4,false"},
		{"let b; b", "undefined"},
		{"{a: 1, b: 2}", "[object Object]"},
		{"{ let c = 5; c }", "5"},
		{"const d = await 6; var e = 7; function f() { return d + e }; await f();", "13"},
		{"[d, e, f()]", "6,7,13"},
		{"await (Promise.resolve(8))", "8"},
		{"[(await null)?.(...[1]), (await Math).max?.(...await [2, 3])]", ",3"},
		{"for await (var g of [9]); g", "9"},
		{"await Promise.reject(new RangeError)", "RangeError"},
		{"typeof async function () { await 1 }", "function"},
		{"let 1", "SyntaxError"},
		{"", "undefined"},
	} {
		value, err := r.Evaluate(step.source, "")
		if got := outcome(value, err); got != step.want {
			t.Errorf("%s: got %s (%v), want %s", step.source, got, err, step.want)
		}
	}
}

// Input is compiled once for all runtimes, which must not show.
func TestRepeatedInputSharesNothing(t *testing.T) {
	const source = "const word = /a/g, made = {}, seen = [word.lastIndex, made.mark, globalThis.runs]; word.test('a'); made.mark = 1; globalThis.runs = 1; seen"
	for range 2 {
		r := New(Options{})
		for _, want := range []string{"0,,", "0,,1"} {
			if got := outcome(r.Evaluate(source, "")); got != want {
				t.Errorf("got %s, want %s", got, want)
			}
			if got := outcome(r.Evaluate("let 1", "")); got != "SyntaxError" {
				t.Errorf("bad input gave %s", got)
			}
		}
	}
}

func TestFunction(t *testing.T) {
	r := New(Options{})
	handler, err := r.Function([]string{"event"}, "with (event) return x // comment", "")
	if err != nil {
		t.Fatal(err)
	}
	native.Check(r.VM.Set("handler", handler))
	if got := outcome(r.RunScript("handler({x: 1})", "")); got != "1" {
		t.Errorf("handler gave %s", got)
	}
	if got := outcome(r.Function(nil, "}, function () {", "")); got != "SyntaxError" {
		t.Errorf("a body that closes its function gave %s", got)
	}
}

func TestDescribe(t *testing.T) {
	const url = "http://example.test:8080/a.js"
	for source, want := range map[string]Thrown{
		"\nfunction f() { throw new TypeError('x') }\nf()":          {Name: "TypeError", Message: "x", URL: url, Line: 2},
		"async function* g() {}\nimport('x');\nJSON.parse.call.x.y": {Name: "TypeError", Message: "Cannot read property 'y' of undefined", URL: url, Line: 3},
		"\n\nlet = ;":                                {Name: "SyntaxError", Message: "Unexpected token ;", URL: url, Line: 3},
		"\nthrow 'text'":                             {Message: "text", URL: url, Line: 2},
		"throw Object.create(null)":                  {URL: url, Line: 1},
		"throw new Proxy({}, { get() { throw 1 } })": {URL: url, Line: 1},
		"throw { get name() { return this.name }, message: 'deep' }": {Message: "deep", URL: url, Line: 1},
	} {
		r := New(Options{})
		r.VM.SetMaxCallStackSize(200)
		_, err := r.RunScript(source, url)
		got := Describe(err)
		if strings.Contains(got.Stack, "<eval>") || strings.Contains(got.Stack, "hesod") {
			t.Errorf("%q: the stack shows the host: %s", source, got.Stack)
		}
		if got.Stack, got.Column = "", 0; got != want {
			t.Errorf("%q: got %+v, want %+v", source, got, want)
		}
		if got := outcome(r.RunScript("Promise.resolve().then(() => 1)", "")); got != "1" {
			t.Errorf("%q: afterwards a microtask gave %s", source, got)
		}
	}
}

// Every goja.Callable trims the value stack, under the loop that called a native next.
func TestForAwaitOverNativeMethods(t *testing.T) {
	const loop = "(async () => { for await (const x of source) return x })()"
	for _, symbol := range []string{"iterator", "asyncIterator"} {
		for _, source := range []string{loop, "eval(`" + loop + "`)", "with ({}) " + loop, "Array.fromAsync(source)"} {
			r := New(Options{})
			native.Check(r.VM.Set("native", func(f goja.Callable) goja.Value { return native.Must(f(nil)) }))
			got := outcome(r.RunScript(`var n = 0, step = native.bind(null, () => ({ value: 7, done: n++ > 0 }));
				var source = { [Symbol.`+symbol+`]: () => ({ next: step, return: step }) };`+source, ""))
			if got != "7" {
				t.Errorf("%s over an %s gave %s", source, symbol, got)
			}
		}
	}
}
