package markup

import (
	"testing"
	"unicode/utf8"

	"github.com/hesod/hesod/internal/fuzzseed"
)

func FuzzDecode(f *testing.F) {
	fuzzseed.Add(f, []byte("<!-- a --><meta http-equiv=content-type content='text/html; charset=shift_jis'>\x82\xa0"), "text/html")
	fuzzseed.Add(f, []byte("\xff\xfea\x00"), `text/html; charset="latin1"`)
	f.Fuzz(func(t *testing.T, body []byte, contentType string) {
		if text, encoding := Decode(body, contentType); !utf8.ValidString(text) || encoding == "" {
			t.Errorf("%q gave %q in %q", body, text, encoding)
		}
	})
}
