package netapi_test

import (
	"encoding/json"
	"io"
	"net/http"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/hesod/hesod/engine/enginetest"
)

// server answers as its query says: status, body, and h for each header. Without a body it describes the request.
var server = http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
	query := r.URL.Query()
	w.Header().Set("Cache-Control", "no-store")
	w.Header().Set("Content-Type", "text/plain")
	for _, header := range query["h"] {
		name, value, _ := strings.Cut(header, ":")
		w.Header().Set(name, value)
	}
	body := []byte(query.Get("body"))
	if !query.Has("body") {
		sent, _ := io.ReadAll(r.Body)
		headers := map[string]string{}
		for name, values := range r.Header {
			headers[strings.ToLower(name)] = strings.Join(values, ", ")
		}
		body, _ = json.Marshal(map[string]any{"method": r.Method, "headers": headers, "body": string(sent)})
	}
	w.Header().Set("Content-Length", strconv.Itoa(len(body)))
	if status, err := strconv.Atoi(query.Get("status")); err == nil {
		w.WriteHeader(status)
	}
	_, _ = w.Write(body)
})

func readFile(t testing.TB, name string) string {
	t.Helper()
	content, err := os.ReadFile(name)
	if err != nil {
		t.Fatal(err)
	}
	return string(content)
}

// TestScripts runs testdata's cases. Each is "// what it shows", the body of an
// async function, and "//=> " before the JSON that Chromium gives for it.
func TestScripts(t *testing.T) {
	page := readFile(t, "testdata/page.html")
	files, err := filepath.Glob("testdata/*.txt")
	if err != nil || len(files) == 0 {
		t.Fatalf("no cases: %v", err)
	}
	for _, file := range files {
		for block := range strings.SplitSeq(strings.TrimSpace(readFile(t, file)), "\n\n") {
			script, want, _ := strings.Cut(block, "\n//=> ")
			title, _, _ := strings.Cut(strings.TrimPrefix(script, "// "), "\n")
			t.Run(strings.TrimSuffix(filepath.Base(file), ".txt")+"/"+title, func(t *testing.T) {
				p := enginetest.Serve(t, page, server)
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
