package fetch

import (
	"fmt"
	"slices"
	"strings"

	"github.com/hesod/hesod/internal/fault"
)

// taint notes that the request has left the client's origin, if it has.
func (c *Call) taint() *fault.Error {
	r := &c.request
	switch {
	case r.Mode == "navigate", r.isSocket(), c.tainting == "basic" && c.client.sameOrigin(r.URL):
	case r.Mode == "same-origin":
		return c.corsError("the request's mode is \"same-origin\"")
	case r.Mode == "cors":
		c.tainting = "cors"
	case r.Redirect != "" && r.Redirect != "follow":
		return c.corsError("a no-cors request must follow redirects")
	default:
		c.tainting = "opaque"
	}
	return nil
}

func (c *Call) checksCORS() bool { return c.tainting == "cors" && !c.client.SkipCORS }

// checkCORS says why the server has not shared a response with the client.
func (c *Call) checkCORS(headers Headers) *fault.Error {
	credentialed := c.request.Credentials == "include"
	switch allowed := headers.Get("access-control-allow-origin"); {
	case allowed == "":
		return c.corsError("the response has no Access-Control-Allow-Origin header")
	case allowed == "*" && credentialed:
		return c.corsError("Access-Control-Allow-Origin may not be * for a request with credentials")
	case allowed != "*" && allowed != c.origin():
		return c.corsError("Access-Control-Allow-Origin is %q", allowed)
	case credentialed && headers.Get("access-control-allow-credentials") != "true":
		return c.corsError("Access-Control-Allow-Credentials must be true for a request with credentials")
	}
	return nil
}

func (c *Call) corsError(format string, args ...any) *fault.Error {
	return fault.New(BlockedByCORS, "CORS keeps %s from reading %s: %s", c.origin(), c.request.URL.Origin(), fmt.Sprintf(format, args...))
}

// allowList is the methods or header names in an Access-Control-* header.
type allowList struct {
	names    map[string]bool
	wildcard bool
}

// parseAllowList reads a list, in which "*" is a wildcard only without credentials.
func parseAllowList(value string, credentialed bool) allowList {
	list := allowList{names: map[string]bool{}}
	for name := range splitList(value, ',') {
		list.names[name] = true
	}
	list.wildcard = list.names["*"] && !credentialed
	return list
}

func (l allowList) has(name string) bool { return l.wildcard || l.names[name] }

// filter cuts a response down to what script may read.
func filter(response *Response, credentialed bool) *Response {
	switch response.Type {
	case "opaque":
		return &Response{Type: "opaque"}
	case "cors":
		exposed := parseAllowList(strings.ToLower(response.Headers.Get("access-control-expose-headers")), credentialed)
		response.Headers = slices.DeleteFunc(response.Headers.Clone(), func(header [2]string) bool {
			return !alwaysExposed(header[0]) && !exposed.has(header[0])
		})
	}
	return response
}

func alwaysExposed(name string) bool {
	switch name {
	case "cache-control", "content-language", "content-length", "content-type", "expires", "last-modified", "pragma":
		return true
	}
	return false
}
