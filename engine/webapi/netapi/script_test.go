package netapi_test

import (
	"encoding/json"
	"io"
	"net/http"
	"os"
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

func TestScripts(t *testing.T) { enginetest.Cases(t, os.DirFS("testdata"), server) }
