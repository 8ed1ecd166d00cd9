package js

import (
	"fmt"
	"strings"
	"testing"

	"github.com/dop251/goja"
)

// Code that is rewritten only for speed must do what goja does with it as written, and fail at the same place.
func TestFasterCodeDoesTheSame(t *testing.T) {
	// Each is the body of a function of x, which is called with 1 and then with 2.
	bodies := []string{
		"return (function (a) { return a + outer++ })(x)",
		"return (function () { return x })()",
		"return (() => () => x)()()",
		"return (() => ({ x }))().x",
		"return (() => typeof x + x++)()",
		"var y; (() => { ({ y } = { y: outer++ }) })(); return y",
		"var y; (() => { [y] = [outer++] })(); return y",
		"var y; (() => { for (y in { [outer++]: 0 }); })(); return y",
		"return ((a = x) => a)()",
		"return (function () { { let x } return x })()",
		"return (function (x) { return (() => x)() })(outer++)",
		"return (() => (() => x)())()",
		"return (() => this)()",
		"return (() => arguments[0])()",
		"return (() => eval('x'))()",
		"return (() => class { static [this] = 1 })()[x]",
		"return (function self() { return self.calls = (self.calls ?? 0) + 1 })()",
		"var inherited = Object.getPrototypeOf((function* () {})()); return inherited.n = (inherited.n ?? 0) + 1",
		"var all = []; for (let i of [x, 5]) all.push(() => (() => i)()); return all.map(f => f())",
		"var all = []; for (var i of [x, 5]) { const j = i; all.push(() => (() => j)()) } return all.map(f => f())",
		"try { throw x } catch (e) { return [0].map(() => (() => e)()) }",
		"switch (x) { default: let y = x; return [0].map(() => (() => y)()) }",
		"{ function inner() {} inner.x = x; return (() => inner.x)() }",
		"class A { #p = 1; static has(o) { return (o => #p in o)(o) } } return A.has(new A)",
		"class A { #p = x; static get(o) { return (o => o.#p)(o) } } return A.get(new A)",
		"class A { static x = x; static get() { return (() => A.x)() } } return A.get()",
		"class A { n = outer++; m = (() => this.n)() } return [new A().m, new A().m]",
		"return { __proto__: { x }, get() { return (() => super.x)() } }.get()",
		"function F() { this.made = (() => new.target)() } var o = {}; F.call(o); return [typeof o.made, typeof new F().made]",
		"function g(a = (() => outer++)()) { return a } return [g(), g()]",
		"var f = function g() { return (() => g)() }; return f() === f",
		"return (function () { return this })()",
		"(function () { null.x })()",
		"(function named() { throw new Error })()",
		"outer.a.b = { a: x, b: 2, c: 3 }",
		"outer.a.b = { a: 1, b: 2, c: 3 }",
		"return { a: x, b: missing, c: 3 }",
		"var [a] = { a: 1, b: x.y, c: 3 }",
		"for (var k in { a: 1 }) k.b.c",
		"for (var k in x.a.b);",
		"[].shift.call(null)",
		"Object.freeze(Array(99).fill(x)).unshift(x)",
		"var a = Array.from(Array(99).keys()); return [a.splice(5, 1, x, x), a.splice(200, 0, x), a.splice(-3, 9, x), a.push(7), a.length = 110, a]",
		"Object.freeze(Array(99).fill(x)).splice(1, 0, x)",
		"var s = 'é'.repeat(2000); return [s.concat(), ''.concat(s, 'a', x, s, null, { toString: () => outer++ }), s.concat.call(x, s)]",
		"'a'.repeat(2000).concat('b', { toString() { throw new Error } })",
		"'a'.repeat(2000).concat(Symbol())",
		"return [[].shift, [].unshift.length, Object.getOwnPropertyNames(Array.prototype)]",
		"this.a = this.b = this.c = this.d = this.e = this.f = this.g = this.h = this.i = 1",
	}
	result := func(value goja.Value, err error) string {
		if thrown, ok := err.(*goja.Exception); ok { //nolint:errorlint // goja's come unwrapped
			var frames []string
			for _, frame := range thrown.Stack() {
				if frame.SrcName() == "a.js" {
					frames = append(frames, fmt.Sprint(frame.FuncName(), frame.Position()))
				}
			}
			return fmt.Sprint(thrown.Value(), frames)
		}
		return fmt.Sprint(value, err)
	}
	for _, body := range bodies {
		source := `(function () { "use strict"; var outer = 10; function f(x) {` + body + `} return String([f.call(1, 1), f.call(2, 2)]) })()`
		if got, want := result(New(Options{}).RunScript(source, "a.js")), result(goja.New().RunScript("a.js", source)); got != want {
			t.Errorf("%s\n got %s\nwant %s", body, got, want)
		}
	}
}

func TestAFunctionCalledOnTheSpotIsMadeOnce(t *testing.T) {
	allocations := func(prologue string) float64 {
		r := New(Options{})
		source := `(function () {` + prologue + `function f() { (function () {})() } for (var i = 0; i < 200; i++) f() })()`
		return testing.AllocsPerRun(3, func() {
			if _, err := r.RunScript(source, ""); err != nil {
				t.Fatal(err)
			}
		})
	}
	if strict, sloppy := allocations(`"use strict";`), allocations(""); strict*4 > sloppy {
		t.Errorf("%v allocations in strict code, and %v where nothing is kept", strict, sloppy)
	}
}

func TestQueuesAgreeWithGoja(t *testing.T) {
	const source = `
		var seed = 1, random = n => (seed = seed * 48271 % 2147483647) % n, log = []
		var usual = [a => a.shift(), a => a.shift(), a => a.unshift(seed), a => a.unshift(1, 2, 3), a => a.unshift(), a => a.push(seed), a => a.pop()]
		var rare = [
			a => a.length -= 2, a => a.length += 2, a => delete a[random(9)], a => a.splice(3, 1), a => a.reverse().length,
			a => !Object.freeze(a), a => !Object.seal(a), a => !Object.preventExtensions(a),
			a => !Object.defineProperty(a, "length", {writable: false}), a => !Object.defineProperty(a, 5, {get: () => log.push("read")}),
		]
		for (var round = 0; round < 150; round++) {
			var a = Array.from({length: 25 + random(40)}, (_, i) => i)
			for (var step = 0; step < 30; step++) {
				var edits = random(12) ? usual : rare
				try { log.push(edits[random(edits.length)](a)) } catch (e) { log.push(e.message) }
			}
			log.push(a.length, Object.entries(a).join(" "), "\n")
		}
		log.join()`
	got, want := outcome(New(Options{}).RunScript(source, "")), outcome(goja.New().RunString(source))
	if rounds := strings.Split(want, "\n"); len(rounds) != 151 {
		t.Fatalf("goja gave %.200s", want)
	} else if got != want {
		for i, round := range strings.Split(got, "\n") {
			if round != rounds[i] {
				t.Fatalf("round %d:\n got %s\nwant %s", i, round, rounds[i])
			}
		}
	}
}
