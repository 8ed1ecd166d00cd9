package js

import (
	"fmt"
	"runtime"
	"testing"
)

func TestLoopsDoNotCopyWhatIsLong(t *testing.T) {
	for name, loop := range map[string]string{
		"sticky":    `const all = [/#/y, /\d+/yu, /\w+ /y]; for (let at = 0; at < s.length;) at = all.find(r => (r.lastIndex = at, r.test(s))).lastIndex`,
		"shrinking": `for (let m; /^#/.exec(s) || s.search(/^#/) >= 0 || (m = s.match(/^\w+ /));) s = s.slice(m[0].length)`,
		"concat":    `for (let i = s.length; i--;) s = "".concat(s, "a").concat(i)`,
		"splice":    `const a = []; for (const c of s) a.splice(a.length, 0, c)`,
		"split":     `RegExp.$1; (s + "é".repeat(s.length)).split(/ /)`,
	} {
		allocated := func(words int) uint64 {
			var before, after runtime.MemStats
			r := New(Options{})
			runtime.ReadMemStats(&before)
			if _, err := r.RunScript(fmt.Sprintf(`let s = "word ".repeat(%d); %s`, words, loop), ""); err != nil {
				t.Fatal(err)
			}
			runtime.ReadMemStats(&after)
			return after.TotalAlloc - before.TotalAlloc
		}
		if few, many := allocated(400), allocated(4000); many > 20*few {
			t.Errorf("%s: ten times the input took %d bytes, against %d", name, many, few)
		}
	}
}
