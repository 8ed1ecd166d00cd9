package intl_test

import (
	"flag"
	"os"
	"strings"
	"testing"
	"time"

	"github.com/dop251/goja"

	"github.com/hesod/hesod/engine/js"
)

var table = flag.String("table", "testdata/chromium.txt", "the output of testdata/sweep.mjs")

func read(t testing.TB, path string) string {
	t.Helper()
	text, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

func run(t testing.TB, r *js.Runtime, source string) goja.Value {
	t.Helper()
	value, err := r.RunScript(source, "")
	if err != nil {
		t.Fatalf("%s: %v", source, err)
	}
	return value
}

// checkTable runs lines of "expression ==> outcome", which come in paragraphs under a topic.
func checkTable(t *testing.T, path string) {
	r := js.New(js.Options{Now: func() time.Time { return time.Date(2024, 3, 5, 14, 7, 9, 0, time.UTC) }})
	show, _ := goja.AssertFunction(run(t, r, read(t, "testdata/show.js")))
	for paragraph := range strings.SplitSeq(strings.TrimSpace(read(t, path)), "\n\n") {
		lines := strings.Split(paragraph, "\n")
		agreed := 0
		for _, line := range lines[1:] {
			source, want, _ := strings.Cut(line, " ==> ")
			if got, err := show(nil, r.VM.ToValue(source)); err != nil || got.String() != want {
				t.Errorf("%s: %s\n got %v\nwant %s", lines[0], source, got, want)
			} else {
				agreed++
			}
		}
		t.Logf("%s: %d of %d agree", lines[0], agreed, len(lines)-1)
	}
}

func TestAgreesWithChromium(t *testing.T) { checkTable(t, *table) }

func TestObjectsAndErrors(t *testing.T) { checkTable(t, "testdata/objects.txt") }

func TestSurvivesReplacedGlobals(t *testing.T) {
	got := run(t, js.New(js.Options{}), `const Real = RangeError;
		Object = RangeError = TypeError = Symbol = WeakMap = Date = undefined;
		try { new Intl.NumberFormat("?") } catch (e) { [e instanceof Real, Intl.NumberFormat("de").format(1e3), [1e3].toLocaleString()].join(" ") }`)
	if want := "true 1.000 1,000"; got.String() != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

// Every function gets every pair of odd arguments, and may only return or throw.
func TestOddArguments(t *testing.T) {
	calls := run(t, js.New(js.Options{}), `
		const odd = [undefined, null, NaN, -1e308, 5e-324, 8.64e15, -8.64e15, 1n, "", "-", "1e999999999999", "\ud800\u0301", "day", "en-u-nu", Symbol(),
			[], [, 1], ["a", ""], { length: 1 }, Object.create(null), new Date(NaN), Object(1n), Object(2), new Proxy({}, { get: () => "long" }), () => {}];
		let calls = 0;
		const exercise = (receiver, f) => { for (const a of odd) for (const b of odd) try { calls++; f.call(receiver, a, b) } catch {} };
		for (const name of Object.getOwnPropertyNames(Intl)) {
			const C = Intl[name];
			exercise(null, name[0] < "a" ? (a, b) => new C(a, b) : C);
			if (name[0] >= "a") continue;
			const object = new C("ar", { type: name === "DisplayNames" ? "language" : undefined, notation: "compact", era: "long", dayPeriod: "long" });
			for (const key of Object.getOwnPropertyNames(C.prototype)) {
				if (typeof object[key] === "function") exercise(object, object[key]), exercise(null, (a, b) => object[key].call(a, b));
			}
		}
		for (const f of [1..toLocaleString, 1n.toLocaleString, new Date().toLocaleString, "".localeCompare, "".toLocaleUpperCase, [].toLocaleString]) {
			exercise(null, (a, b) => f.call(a, b));
		}
		exercise(null, (a, b) => new Intl.Segmenter().segment(a).containing(b));
		calls`)
	if calls.ToInteger() < 10000 {
		t.Errorf("only %s calls were made", calls)
	}
}

func BenchmarkIntl(b *testing.B) {
	for _, c := range []struct{ name, source string }{
		{"number", `1234.5.toLocaleString()`},
		{"currency", `1234.5.toLocaleString("de", { style: "currency", currency: "EUR" })`},
		{"date", `new Date(0).toLocaleString()`},
		{"compare", `"résumé".localeCompare("resume")`},
	} {
		b.Run(c.name, func(b *testing.B) {
			f, _ := goja.AssertFunction(run(b, js.New(js.Options{}), "() => "+c.source))
			for b.Loop() {
				if _, err := f(nil); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
