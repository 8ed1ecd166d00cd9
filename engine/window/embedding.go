package window

import (
	"cmp"
	"slices"
	"strings"

	"github.com/hesod/hesod/engine/dom"
	"github.com/hesod/hesod/engine/fetch"
	"github.com/hesod/hesod/internal/weburl"
)

// directives gives the values of one directive, from each Content-Security-Policy that has it.
func directives(headers fetch.Headers, name string) (found [][]string) {
	for policy := range strings.SplitSeq(headers.Get("content-security-policy"), ",") {
		for directive := range strings.SplitSeq(policy, ";") {
			if words := dom.Tokens(directive); len(words) > 0 && strings.EqualFold(words[0], name) {
				found = append(found, words[1:])
				break
			}
		}
	}
	return found
}

// refusal names the header by which a response refuses to be shown in the frame, or is "".
func (f *Frame) refusal(response *fetch.Response) string {
	above, own := f.AncestorOrigins(), response.URL.Origin()
	policies := directives(response.Headers, "frame-ancestors")
	for _, sources := range policies {
		for _, origin := range above {
			if !slices.ContainsFunc(sources, func(source string) bool { return sourceMatches(dom.Lower(source), origin, response.URL) }) {
				return "frame-ancestors"
			}
		}
	}
	options := strings.Split(dom.Lower(response.Headers.Get("x-frame-options")), ",")
	for i, option := range options {
		options[i] = dom.TrimSpace(option)
	}
	conflict := len(slices.Compact(slices.Clone(options))) > 1 && (slices.Contains(options, "sameorigin") || slices.Contains(options, "allowall"))
	foreign := slices.ContainsFunc(above, func(origin string) bool { return origin != own })
	if len(policies) == 0 && (conflict || slices.Contains(options, "deny") || options[0] == "sameorigin" && foreign) {
		return "X-Frame-Options"
	}
	return ""
}

// sourceMatches reports whether a source expression of the response from self covers an origin.
func sourceMatches(source, origin string, self *weburl.URL) bool {
	url, err := weburl.Parse(origin, nil)
	if err != nil {
		return false
	}
	covers := func(scheme string) bool { return scheme == url.Scheme() || scheme == "http" && url.Scheme() == "https" }
	switch {
	case source == "*":
		return true
	case source == "'self'":
		return url.Host() == self.Host() && covers(self.Scheme())
	case strings.HasSuffix(source, ":"):
		return covers(strings.TrimSuffix(source, ":"))
	}
	scheme, rest, hasScheme := strings.Cut(source, "://")
	if !hasScheme {
		scheme, rest = self.Scheme(), source
	}
	rest, path, _ := strings.Cut(rest, "/")
	host, port, _ := strings.Cut(rest, ":")
	suffix, wild := strings.CutPrefix(host, "*")
	usual := map[string]string{"http": "80", "https": "443"}[url.Scheme()]
	return covers(scheme) && path == "" &&
		(host == url.Hostname() || wild && (suffix == "" || suffix[0] == '.') && strings.HasSuffix(url.Hostname(), suffix)) &&
		(port == "*" || cmp.Or(port, usual) == cmp.Or(url.Port(), usual))
}
