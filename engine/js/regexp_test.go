package js

import (
	"fmt"
	"testing"

	"github.com/dop251/goja"
)

// scanning takes random steps with a few patterns over a few long inputs and their ends, and lists all that it sees.
const scanning = `seed => {
	const below = n => (seed = (seed * 48271) % 2147483647) % n, pick = list => list[below(list.length)];
	const words = [["word", " ", "12", "\n", "#", "ab"], ["word", " ", "é", "12", "\n"], ["w", " ", "😀", "\ud83d", "\ude00", "1"]];
	const text = () => { const from = pick(words); return Array.from({ length: 300 + below(900) }, () => pick(from)).join("") };
	const texts = [text(), text(), imported, importedWide];
	const sources = ["\\w+", "^\\S+\\s?", "#", "(?<=\\s)\\d(\\d)?", "\\b", ".", "$", "absent", "(?<face>😀)|\\ude00", "^w"];
	const patterns = Array.from({ length: 6 }, () => new RegExp(pick(sources), pick(["", "g", "y", "y", "gy"]) + pick(["", "u"]) + pick(["", "m"])));
	class Logged extends RegExp { exec(input) { seen.push(this.lastIndex); return super.exec(input) } }
	patterns.push(new Logged("\\d", "y"), Object.freeze(/#/y));
	const seen = [], show = m => m && [m.index, m.length, m.slice(0, 3), m.groups];
	for (let step = 0, i = 0, at = 0; step < 1500; step++) {
		if (!below(30)) i = below(texts.length);
		if (!below(8)) texts[i] = pick([s => s.slice(below(9)), s => s.slice(below(9)), s => s.slice(0, -1), s => "w" + s.slice(1), s => s + "1", s => s.length > 500 ? s : text()])(texts[i]);
		const pattern = pick(patterns), s = below(9) ? texts[i] : texts[i].slice(below(4));
		at = below(40) ? Math.max(at + below(5) - 1, 0) : below(s.length + 3);
		pattern.lastIndex = below(20) ? at : pick([-1, 1.5, "2", NaN, Infinity, s.length, { valueOf: () => patterns[0].test(texts[0]) ? 1 : 0 }]);
		if (pattern == patterns[0] && typeof pattern.lastIndex == "object") pattern.lastIndex = 0;
		try {
			seen.push(pick([() => show(pattern.exec(s)), () => show(pattern.exec(s)), () => pattern.test(s), () => pattern.test(s), () => s.search(pattern),
				() => show(s.match(pattern)), () => below(9) || s.replace(pattern, "-")])(), +pattern.lastIndex);
		} catch (e) { seen.push(e.name) }
	}
	return JSON.stringify(seen);
}`

func TestLongInputsMatchAsTheyDoInGoja(t *testing.T) {
	for seed := 1; seed <= 10; seed++ {
		run := func(vm *goja.Runtime) string {
			for name, format := range map[string]string{"imported": "%900d", "importedWide": "é😀%900d"} {
				if err := vm.Set(name, fmt.Sprintf(format, seed)); err != nil {
					t.Fatal(err)
				}
			}
			seen, err := vm.RunString(fmt.Sprintf("(%s)(%d)", scanning, seed*7919))
			if err != nil {
				t.Fatal(err)
			}
			return seen.String()
		}
		if got, want := run(New(Options{}).VM), run(goja.New()); got != want {
			t.Errorf("seed %d: the results differ from goja's", seed)
		}
	}
}
