package weburl

import (
	"slices"
	"testing"

	"github.com/hesod/hesod/internal/fuzzseed"
)

func FuzzForm(f *testing.F) {
	fuzzseed.Add(f, "a=b+c&%C3%A9=%zz&&d")
	f.Fuzz(func(t *testing.T, text string) {
		if pairs := ParseForm(text); !slices.Equal(ParseForm(EncodeForm(pairs)), pairs) {
			t.Errorf("%q was written as %q", text, EncodeForm(pairs))
		}
	})
}

func FuzzDataURL(f *testing.F) {
	for _, seed := range []string{`text/html;charset="a\"b";base64,YW Jj`, ",%41#b"} {
		fuzzseed.Add(f, seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		url, err := Parse("data:"+text, nil)
		if err != nil {
			return
		}
		if mime, body, err := DecodeDataURL(url); err == nil && (mime == "" || len(body) > len(url.String())) {
			t.Errorf("%s gave %q and %q", url, mime, body)
		}
	})
}
