package weburl

import (
	"net/netip"
	"strings"

	"golang.org/x/net/publicsuffix"
)

const opaqueOrigin = "null"

// Origin is the scheme, host and port, or "null" for an opaque origin. A blob:
// URL has the origin of the page that made it.
func (u *URL) Origin() string {
	switch u.scheme {
	case "http", "https", "ws", "wss", "ftp":
		if u.userinfo == "" {
			return u.href[:len(u.scheme)+len("://")+len(u.host)]
		}
		return u.scheme + "://" + u.host
	case "blob":
		if maker, err := Parse(u.path, nil); err == nil && maker.IsHTTP() {
			return maker.Origin()
		}
	}
	return opaqueOrigin
}

// Site is SiteOf the URL's origin.
func (u *URL) Site() string { return SiteOf(u.Origin()) }

// SiteOf gives the scheme and registrable domain of a serialized origin, such
// as "https://example.co.uk". An opaque origin's site is "null", which callers
// must not count as the same site as another "null".
func SiteOf(origin string) string {
	scheme, host, ok := strings.Cut(origin, "://")
	if !ok {
		return opaqueOrigin
	}
	hostname, _ := splitHost(host)
	return scheme + "://" + RegistrableDomain(hostname)
}

// RegistrableDomain is the host's public suffix and one more label. An IP
// address, a single label and a public suffix stand for themselves.
func RegistrableDomain(hostname string) string {
	if _, isIP := parseIP(hostname); isIP {
		return hostname
	}
	name := strings.TrimSuffix(hostname, ".")
	// The list refuses empty labels, which URLs allow; they never hide a suffix.
	if i := strings.LastIndex("."+name, ".."); i >= 0 {
		name = name[i+1:]
	}
	domain, err := publicsuffix.EffectiveTLDPlusOne(name)
	if err != nil {
		return hostname
	}
	return hostname[strings.LastIndex(hostname, domain):]
}

// IsPublicSuffix reports whether the names below a host belong to different owners, as those below com or github.io do.
// A name that the list lacks, such as localhost, is not one.
func IsPublicSuffix(hostname string) bool {
	name := strings.TrimSuffix(hostname, ".")
	suffix, ofRegistry := publicsuffix.PublicSuffix("any." + name)
	return len(suffix) >= len(name) && (ofRegistry || strings.Contains(suffix, "."))
}

// Trustworthy reports whether the origin is potentially trustworthy, as Secure
// Contexts has it: reached over TLS, or on this machine.
func (u *URL) Trustworthy() bool {
	scheme, host, _ := strings.Cut(u.Origin(), "://")
	if scheme == "https" || scheme == "wss" {
		return true
	}
	hostname, _ := splitHost(host)
	if ip, ok := parseIP(hostname); ok {
		return ip.IsLoopback() && !ip.Is4In6()
	}
	return IsLocalhost(hostname)
}

// IsLocalhost reports whether a lower-case host name is localhost or under it.
func IsLocalhost(hostname string) bool {
	hostname = strings.TrimSuffix(hostname, ".")
	return hostname == "localhost" || strings.HasSuffix(hostname, ".localhost")
}

func parseIP(hostname string) (netip.Addr, bool) {
	ip, err := netip.ParseAddr(strings.Trim(hostname, "[]"))
	return ip, err == nil
}
