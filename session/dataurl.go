package session

import (
	"strings"

	"github.com/hesod/hesod/engine/fetch"
	"github.com/hesod/hesod/internal/fault"
	"github.com/hesod/hesod/internal/rawjson"
	"github.com/hesod/hesod/internal/weburl"
)

// checkDataURL refuses, as heso does, a caller's data: URL that holds no page.
func checkDataURL(st step) error {
	if !st.verb.Navigates {
		return nil
	}
	address := rawjson.GetText(st.action.JSON, "url")
	url := weburl.MustParse(address)
	if url.Scheme() != "data" {
		return nil
	}
	contentType, _, err := weburl.DecodeDataURL(url)
	if err != nil {
		return fault.New(fetch.InvalidDataURL, "%v", err).With("url", address)
	}
	mime, _ := fetch.ContentType(contentType)
	if !strings.HasPrefix(mime, "text/") && !strings.HasSuffix(mime, "xml") && !strings.HasSuffix(mime, "json") {
		return fault.New("unsupported_data_url", "a data URL of type %s is not a page", mime).With("mime", mime).With("url", address)
	}
	return nil
}
