package dom

import (
	"golang.org/x/net/html/charset"

	"github.com/hesod/hesod/internal/weburl"
)

// ResolveURL parses a URL found in the document. Its query is encoded as the
// document is, which servers of pages in legacy encodings expect.
func (d *Document) ResolveURL(input string) (*weburl.URL, error) {
	if d.Encoding != "UTF-8" {
		if encoding, _ := charset.Lookup(d.Encoding); encoding != nil {
			return weburl.ParseEncoded(input, d.BaseURL(), encoding)
		}
	}
	return weburl.Parse(input, d.BaseURL())
}
