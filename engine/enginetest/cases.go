package enginetest

import (
	"encoding/json"
	"io/fs"
	"net/http"
	"strings"
	"testing"
)

// Cases runs each case of the *.txt files in a page of its own, which is page.html.
// A case is "// what it shows", the body of an async function, and "//=> " before the
// JSON that Chromium gives for it; an empty line ends it. Nothing may go uncaught.
func Cases(t *testing.T, testdata fs.FS, handler http.Handler) {
	read := func(name string) string {
		content, err := fs.ReadFile(testdata, name)
		if err != nil {
			t.Fatal(err)
		}
		return string(content)
	}
	files, err := fs.Glob(testdata, "*.txt")
	if err != nil || len(files) == 0 {
		t.Fatalf("no cases: %v", err)
	}
	page := read("page.html")
	for _, file := range files {
		for block := range strings.SplitSeq(strings.TrimSpace(read(file)), "\n\n") {
			script, want, _ := strings.Cut(block, "\n//=> ")
			title, _, _ := strings.Cut(strings.TrimPrefix(script, "// "), "\n")
			t.Run(strings.TrimSuffix(file, ".txt")+"/"+title, func(t *testing.T) {
				p := Serve(t, page, handler)
				var got string
				if err := json.Unmarshal([]byte(p.Eval("(async () => {"+script+"\n})().then(JSON.stringify)")), &got); err != nil || got != want {
					t.Errorf("\n got %s\nwant %s\nconsole: %v", got, want, p.Console)
				}
				for _, line := range p.Console {
					if text, _ := line.Args[0].(string); strings.HasPrefix(text, "Uncaught") {
						t.Error(text)
					}
				}
			})
		}
	}
}
