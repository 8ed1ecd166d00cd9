package export_test

import (
	"testing"

	"github.com/hesod/hesod/engine/enginetest"
	"github.com/hesod/hesod/engine/export"
	"github.com/hesod/hesod/internal/fault"
)

func TestValues(t *testing.T) {
	page := enginetest.Load(t, `<p id="a">Hi</p><script>JSON.stringify = () => "tampered"</script>`)
	for script, want := range map[string]string{
		`undefined`: `null`,
		`[NaN, -Infinity, -0, 1e21, 10n, "<é>", , () => {}, Symbol()]`:              `[null,null,0,1e+21,"10","<é>",null,null,null]`,
		`({b: 1, a: undefined, f() {}, get c() { return 2 }})`:                      `{"b":1,"c":2}`,
		`({"\ud800": 1, "\ufffd": 2})`:                                              "{\"\uFFFD\":2}",
		`[new Date(0), {toJSON: () => "own"}]`:                                      `["1970-01-01T00:00:00.000Z","own"]`,
		`[Object("a"), Object(1), Object(false)]`:                                   `["a",1,false]`,
		`[new Set([1]), new Map([["k", 2]]), Uint8Array.of(3)]`:                     `[[1],[["k",2]],[3]]`,
		`new Proxy([1, 2], {})`:                                                     `[1,2]`,
		`(function* () { for (;;) yield 1 })()`:                                     `{}`,
		`{ const o = {}, shared = []; o.o = o; [o, shared, shared] }`:               `[{"o":"[Circular]"},[],[]]`,
		`[new RangeError("far"), new DOMException("no", "AbortError")]`:             `[{"message":"far","name":"RangeError"},{"message":"no","name":"AbortError"}]`,
		`document.querySelectorAll("p")`:                                            `[{"attrs":{"id":"a"},"outerHTML":"<p id=\"a\">Hi</p>","tag":"p"}]`,
		`a.firstChild`:                                                              `{"nodeType":3,"text":"Hi"}`,
		`({soon: Promise.resolve([new Promise(done => setTimeout(done, 50, 1))])})`: `{"soon":[1]}`,
	} {
		page.Want(script, want)
	}
}

func TestValuesThatCannotBeGiven(t *testing.T) {
	realm := enginetest.Load(t, "").Window.Realm()
	exported := func(script string) (export.Result, error) {
		t.Helper()
		value, err := realm.Evaluate(script, "test")
		if err != nil {
			t.Fatal(err)
		}
		return export.Value(realm, value, 1000)
	}
	for _, script := range []string{
		`"x".repeat(999)`,
		`Array(101).fill().reduce(inner => [inner], 1)`,
		`({length: 1, *[Symbol.iterator]() { for (;;) yield 1 }})`,
	} {
		if _, err := exported(script); err == nil || fault.From(err).Code != "result_too_large" {
			t.Errorf("%s: got %v", script, err)
		}
	}
	if _, err := exported(`({get a() { throw "refused" }})`); err == nil || realm.Thrown(err).String() != "refused" {
		t.Errorf("a getter that throws: got %v", err)
	}
	if result, err := exported(`[new Promise(() => {}), Promise.reject(1)]`); err != nil || result.Pending == nil || result.Rejected == nil {
		t.Errorf("unfulfilled promises: got %+v, %v", result, err)
	}
}
