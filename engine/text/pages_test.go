package text

import (
	"bytes"
	"compress/gzip"
	"encoding/json"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/hesod/hesod/internal/sharedtest"
)

type savedPage struct{ name, html, text string }

func savedPages(t testing.TB) (pages []savedPage) {
	paths, err := filepath.Glob(filepath.Join(sharedtest.Path(t, "pages"), "*.html.gz"))
	if err != nil || len(paths) == 0 {
		t.Fatalf("no saved pages: %v", err)
	}
	for _, path := range paths {
		stem := strings.TrimSuffix(path, ".html.gz")
		var chromium struct{ Text string }
		if err := json.Unmarshal(gunzip(t, stem+".json.gz"), &chromium); err != nil {
			t.Fatal(err)
		}
		html := strings.TrimPrefix(string(gunzip(t, path)), "\ufeff") // as decoding does
		pages = append(pages, savedPage{filepath.Base(stem), html, chromium.Text})
	}
	return pages
}

func gunzip(t testing.TB, path string) []byte {
	packed, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	reader, err := gzip.NewReader(bytes.NewReader(packed))
	if err != nil {
		t.Fatal(err)
	}
	data, err := io.ReadAll(reader)
	if err != nil {
		t.Fatal(err)
	}
	return data
}

func TestSavedPagesReadAsInChromium(t *testing.T) {
	for _, page := range savedPages(t) {
		got := Visible(parse(page.html))
		if got == page.text {
			continue
		}
		at := 0
		for at < min(len(got), len(page.text)) && got[at] == page.text[at] {
			at++
		}
		from := max(at-40, 0)
		t.Errorf("%s differs at byte %d:\n got %.90q\nwant %.90q", page.name, at, got[from:], page.text[from:])
	}
}
