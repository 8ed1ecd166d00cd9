package syntax

import (
	"strings"
	"testing"

	"github.com/hesod/hesod/internal/fuzzseed"
)

// In these, IMPORT is a call and import is not.
var importCases = []string{
	"IMPORT(a); IMPORT /* c */ (IMPORT(b)); [...IMPORT(c)]",
	`"import(a)"; 'it\'s import(a)'; // import(a)` + "\n/* import(a) */ IMPORT(b)",
	"`import(a) ${IMPORT(b)} \\${import(c)} ${`${{a: 1}.a} import(d)`} import(e)`",
	"a.import(b); a?.import(b); this.#import(b); reimport(b); éimport(b)",
	"({ import(a) { IMPORT(a) } })",
	"a = /import(a)[/]import(b)/g; IMPORT(c)",
	"a / IMPORT(b) / c; (a) / IMPORT(b) / c; a[0] / IMPORT(b) / c; a++ / IMPORT(b) / c; 1. / IMPORT(b) / c",
	"of / IMPORT(b) / c; a.return / IMPORT(b) / c; a.if(1) / IMPORT(b) / c; x = {} / IMPORT(b) / c",
	"if (a) /import(b)/.test(c); {} /import(b)/; for await (a of /import(b)/) /import(b)/; typeof /import(b)/",
	"<!-- it's old\nIMPORT(a);\u00a0IMPORT(b)",
}

func TestReplaceImportCalls(t *testing.T) {
	for _, c := range importCases {
		if got := replaceImportCalls(strings.ReplaceAll(c, "IMPORT", "import")); got != strings.ReplaceAll(c, "IMPORT", Import) {
			t.Errorf("%s\nbecame %s", c, got)
		}
	}
}

func FuzzScanner(f *testing.F) {
	for _, c := range importCases {
		fuzzseed.Add(f, strings.ReplaceAll(c, "IMPORT", "import"))
	}
	fuzzseed.Add(f, "import a, {\nb as c, 'd' as e } from 'f' with { type: 'json' }\nexport * as g from '\\x68'\nexport default async function* () { import.meta }")
	fuzzseed.Add(f, "export { a as b }; export let a; export default class {}")
	f.Fuzz(func(t *testing.T, source string) {
		if got := replaceImportCalls(source); len(got) != len(source) {
			t.Errorf("the length changed: %q", got)
		}
		if text, _, err := scanModule(source, ""); err == nil && strings.Count(text, "\n") != strings.Count(source, "\n") {
			t.Errorf("the lines changed: %q", text)
		}
	})
}

func BenchmarkCompileModule(b *testing.B) {
	source := "import { h } from 'h'; export default 1;" +
		strings.Repeat("(function (e, t) { for (const n of e) if (n.type === 'a') return h(n.key, { t }, `${n}`) });", 2000)
	b.SetBytes(int64(len(source)))
	for b.Loop() {
		if _, err := compileModule(source, ""); err != nil {
			b.Fatal(err)
		}
	}
}
