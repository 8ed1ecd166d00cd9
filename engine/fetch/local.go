package fetch

import (
	"net/http"
	"strconv"

	"github.com/hesod/hesod/internal/fault"
	"github.com/hesod/hesod/internal/weburl"
)

// local answers a URL that no server stands behind.
func (c *Call) local() (*Response, *fault.Error) {
	url := c.request.URL
	response := &Response{Status: http.StatusOK, StatusText: "OK"}
	var mime string
	switch scheme := url.Scheme(); {
	case scheme == "about" && url.Pathname() == "blank":
		mime = "text/html;charset=utf-8"
	case scheme == "data":
		var err error
		if mime, response.Body, err = weburl.DecodeDataURL(url); err != nil {
			return nil, fault.New(InvalidDataURL, "%v", err)
		}
	case scheme == "blob":
		found := false
		if c.client.Blob != nil && c.request.Method == http.MethodGet {
			mime, response.Body, found = c.client.Blob(url.WithoutFragment())
		}
		if !found {
			return nil, fault.New(BlobNotFound, "no blob answers %s %s", c.request.Method, url)
		}
		response.Headers.Append("content-length", strconv.Itoa(len(response.Body)))
	default:
		return nil, fault.New(UnsupportedScheme, "the URL scheme %q is not supported", scheme)
	}
	response.Headers.Append("content-type", mime)
	if c.request.Method == http.MethodHead {
		response.Body = nil
	}
	return c.complete(response)
}
