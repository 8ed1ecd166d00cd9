package weburl

import (
	"net/netip"
	"strconv"
	"strings"
)

// parseCanonical is the fast path: it resolves input when the standard's parser
// would change none of its bytes, and gives nil whenever it is unsure.
func parseCanonical(input string, base *URL) *URL {
	switch {
	case input == "":
		return nil
	case strings.HasPrefix(input, "data:"):
		return canonicalData(input)
	case strings.HasPrefix(input, "https://"), strings.HasPrefix(input, "http://"):
		return canonicalHTTP(input)
	case base == nil || !base.IsHTTP():
		return nil
	case strings.HasPrefix(input, "//"):
		return canonicalHTTP(base.Protocol() + input)
	}
	kept := base.WithoutFragment()
	pathStart := len(kept) - len(base.query) - len(base.path)
	switch input[0] {
	case '#':
	case '?':
		kept = kept[:pathStart+len(base.path)]
	case '/':
		kept = kept[:pathStart]
	default:
		if i := strings.IndexAny(input, ":/?#"); i >= 0 && input[i] == ':' {
			return nil // may be a scheme
		}
		kept = kept[:pathStart+strings.LastIndexByte(base.path, '/')+1]
		input = strings.TrimPrefix(input, "./")
	}
	return canonicalHTTP(kept + input)
}

var (
	hostBytes     = newByteSet(lowercase + digits + "-._")
	pathBytes     = newByteSet(alphanumeric + "!$%&'()*+,-./:;=@[]_~")
	queryBytes    = newByteSet(alphanumeric + "!$%&()*+,-./:;=?@[\\]^_`{|}~")
	fragmentBytes = newByteSet(alphanumeric + "!#$%&'()*+,-./:;=?@[\\]^_{|}~")
	opaqueBytes   = newByteSet(alphanumeric + " !\"$%&'()*+,-./:;<=>@[\\]^_`{|}~")
)

// canonicalData matters because inline images run to megabytes.
func canonicalData(href string) *URL {
	if strings.HasPrefix(href, "data:/") || strings.HasSuffix(href, " ") || !opaqueBytes.hasAll(href) {
		return nil
	}
	return split(href)
}

func canonicalHTTP(href string) *URL {
	u := split(href)
	hostname, port := splitHost(u.host)
	hasUserinfo := !strings.HasPrefix(href[len(u.scheme)+len("://"):], u.host+"/") || u.userinfo != ""
	if hasUserinfo || u.path == "" || !isCanonicalHostname(hostname) ||
		hostname != u.host && !isCanonicalPort(u.scheme, port) ||
		!pathBytes.hasAll(u.path) || !queryBytes.hasAll(u.query) || !fragmentBytes.hasAll(u.fragment) ||
		mayHaveDotSegment(u.path) {
		return nil
	}
	return u
}

func isCanonicalHostname(hostname string) bool {
	if !hostBytes.hasAll(hostname) || strings.Contains(hostname, "xn--") {
		return false
	}
	lastLabel := hostname[strings.LastIndexByte(hostname, '.')+1:]
	if lastLabel != "" && lastLabel[0] >= 'a' {
		return true
	}
	// A name that ends in a number is an IPv4 address, perhaps in octal or hex.
	_, err := netip.ParseAddr(hostname)
	return err == nil
}

func isCanonicalPort(scheme, port string) bool {
	_, err := strconv.ParseUint(port, 10, 16)
	isDefault := scheme == "http" && port == "80" || scheme == "https" && port == "443"
	return err == nil && port[0] != '0' && !isDefault
}

func mayHaveDotSegment(path string) bool {
	return strings.Contains(path, "/.") || strings.Contains(path, "/%2e") || strings.Contains(path, "/%2E")
}
