package text

import (
	"bytes"
	"compress/gzip"
	"encoding/json"
	"fmt"
	"io"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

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

// BenchmarkSavedPages reports the geometric mean of the time to style and read a page whose sheets are new to the process.
func BenchmarkSavedPages(b *testing.B) {
	pages := savedPages(b)
	spent := make([]time.Duration, len(pages))
	for round := 0; b.Loop(); round++ {
		for i, page := range pages {
			doc := parse(strings.ReplaceAll(page.html, "</style>", fmt.Sprintf("/*%d*/</style>", round)))
			start := time.Now()
			Visible(doc)
			spent[i] += time.Since(start)
		}
	}
	var logs float64
	for _, total := range spent {
		logs += math.Log(float64(total.Microseconds()) / float64(b.N))
	}
	b.ReportMetric(math.Exp(logs/float64(len(pages))), "µs/page")
	b.ReportMetric(float64(slices.Max(spent).Microseconds())/float64(b.N), "µs/slowest")
	b.ReportMetric(0, "ns/op")
}
