package cassette

import (
	"bytes"
	"compress/flate"
	"compress/gzip"
	"compress/zlib"
	"io"
	"net/http"
	"strings"
	"testing"

	"github.com/andybalholm/brotli"
	"github.com/klauspost/compress/zstd"

	"github.com/hesod/hesod/internal/fuzzseed"
)

var formats = []string{"gzip", "deflate", "raw", "br", "zstd"}

func compress(t testing.TB, body string, formats ...string) string {
	for _, format := range formats {
		var out bytes.Buffer
		var w io.WriteCloser
		switch format {
		case "gzip":
			w = gzip.NewWriter(&out)
		case "deflate":
			w = zlib.NewWriter(&out)
		case "raw":
			w, _ = flate.NewWriter(&out, flate.BestSpeed)
		case "br":
			w = brotli.NewWriter(&out)
		case "zstd":
			w, _ = zstd.NewWriter(&out)
		}
		reply(w, body)
		if err := w.Close(); err != nil {
			t.Fatal(err)
		}
		body = out.String()
	}
	return body
}

func codingHeader(formats ...string) string {
	return strings.ReplaceAll(strings.Join(formats, ", "), "raw", "deflate")
}

func TestContentCodings(t *testing.T) {
	server := serve(t, func(w http.ResponseWriter, r *http.Request) {
		if got := r.Header.Get("Accept-Encoding"); got != "gzip, deflate, br, zstd" {
			t.Errorf("Accept-Encoding: %s", got)
		}
		w.Header().Set("Content-Encoding", r.Header.Get("Coding"))
		body, _ := io.ReadAll(r.Body)
		reply(w, string(body))
	})
	page := strings.Repeat("<p>text</p>", 10000)
	live := NewLive(Options{MaxResponseBytes: int64(len(page))})
	echo := func(body string, formats ...string) Answer {
		req := newRequest(private, "POST", server.URL, body)
		req.Header.Set("Coding", codingHeader(formats...))
		return Exchange(live, req)
	}
	for _, format := range formats {
		t.Run(format, func(t *testing.T) {
			packed := compress(t, page, format)
			wantBody(t, echo(packed, format), page)
			wantBody(t, echo("", format), "")
			wantCode(t, echo(packed[:len(packed)/2], format), FetchFailed)
			wantCode(t, echo(compress(t, page+"!", format), format), ResponseTooLarge)
			for _, outer := range formats {
				wantBody(t, echo(compress(t, packed, outer), format, outer), page)
			}
		})
	}
	wantBody(t, echo(compress(t, "a", "gzip")+compress(t, "b", "gzip")+"\n", "GZip", "identity"), "ab")
	wantBody(t, echo("plain", "utf-8"), "plain")
	wantCode(t, echo(compress(t, page, formats...), formats...), FetchFailed)
	emptyMembers := strings.Repeat(compress(t, "", "gzip"), len(page)/10)
	wantCode(t, echo(compress(t, emptyMembers, "br"), "gzip", "br"), ResponseTooLarge)
}

// FuzzDecode checks that no body breaks the limit, or spoils a pooled decoder.
func FuzzDecode(f *testing.F) {
	var valid []string
	for i, format := range formats {
		valid = append(valid, compress(f, "some text", format))
		fuzzseed.Add(f, uint8(i), valid[i])
	}
	f.Fuzz(func(t *testing.T, choice uint8, body string) {
		i := int(choice) % len(formats)
		decode := func(body string) ([]byte, error) {
			resp := &http.Response{Header: http.Header{"Content-Encoding": {codingHeader(formats[i])}}, Body: io.NopCloser(strings.NewReader(body))}
			decodeBody(resp, 1000)
			return io.ReadAll(resp.Body)
		}
		if got, _ := decode(body); len(got) > 1000 {
			t.Errorf("decoded %d bytes", len(got))
		}
		if got, err := decode(valid[i]); err != nil || string(got) != "some text" {
			t.Errorf("the next body is %q, %v", got, err)
		}
	})
}
