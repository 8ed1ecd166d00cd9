package cookies

import (
	"errors"
	"strconv"
	"strings"
	"time"

	"github.com/hesod/hesod/internal/ascii"
	"github.com/hesod/hesod/internal/weburl"
)

const (
	maxNameAndValue   = 4096
	maxAttributeValue = 1024
	maxLifetime       = 400 * 24 * time.Hour
)

// parse gives the cookie that a Set-Cookie line means, or nil if it is invalid.
// net/http's parser will not do: it drops cookies that browsers keep.
func parse(c Context, line string) *Cookie {
	if strings.ContainsFunc(line, func(r rune) bool { return r < ' ' && r != '\t' || r == 0x7f }) {
		return nil
	}
	pair, rest, _ := strings.Cut(line, ";")
	name, value, named := cutTrimmed(pair)
	if !named {
		name, value = "", name
	}
	if size := len(name) + len(value); size == 0 || size > maxNameAndValue {
		return nil
	}
	now := c.Now.UTC()
	// Cloned, so that a short cookie does not keep a long line in memory.
	cookie := &Cookie{Name: strings.Clone(name), Value: strings.Clone(value), Created: now, LastUsed: now}
	domain := cookie.readAttributes(rest, now)
	if !cookie.keepsPrefixPromise(domain) || !cookie.scopeTo(c.URL.Hostname(), domain) {
		return nil
	}
	if !strings.HasPrefix(cookie.Path, "/") {
		cookie.Path = defaultPath(c.URL.Pathname())
	}
	cookie.Domain, cookie.Path = strings.Clone(cookie.Domain), strings.Clone(cookie.Path)
	return cookie
}

func cutTrimmed(pair string) (name, value string, ok bool) {
	name, value, ok = strings.Cut(pair, "=")
	return strings.Trim(name, " \t"), strings.Trim(value, " \t"), ok
}

// readAttributes applies each attribute but Domain, whose value it gives back.
func (c *Cookie) readAttributes(attributes string, now time.Time) (domain string) {
	hasMaxAge := false
	for attribute := range strings.SplitSeq(attributes, ";") {
		name, value, _ := cutTrimmed(attribute)
		if len(value) > maxAttributeValue {
			continue
		}
		switch ascii.Lower(name) {
		case "domain":
			domain = ascii.Lower(value)
		case "path":
			c.Path = value
		case "secure":
			c.Secure = true
		case "httponly":
			c.HTTPOnly = true
		case "samesite":
			c.SameSite = sameSiteByName[ascii.Lower(value)]
		case "max-age":
			if lifetime, ok := parseMaxAge(value); ok {
				c.Expires, hasMaxAge = now.Add(lifetime), true
			}
		case "expires":
			if date, ok := parseDate(value); ok && !hasMaxAge {
				c.Expires = date
			}
		}
	}
	if latest := now.Add(maxLifetime); c.Expires.After(latest) {
		c.Expires = latest
	}
	return domain
}

var sameSiteByName = map[string]SameSite{"lax": SameSiteLax, "strict": SameSiteStrict, "none": SameSiteNone}

func parseMaxAge(value string) (time.Duration, bool) {
	if strings.Trim(strings.TrimPrefix(value, "-"), "0123456789") != "" {
		return 0, false
	}
	seconds, err := strconv.ParseInt(value, 10, 32) // clamps what is out of range
	return time.Duration(seconds) * time.Second, !errors.Is(err, strconv.ErrSyntax)
}

// keepsPrefixPromise checks what a name such as "__Host-id" tells the server.
func (c *Cookie) keepsPrefixPromise(domain string) bool {
	// A nameless cookie is sent as its bare value, which reads as a name.
	sentAs := ascii.Lower(Header([]Cookie{*c}))
	host := strings.HasPrefix(sentAs, "__host-")
	httpOnly := strings.HasPrefix(sentAs, "__http-") || strings.HasPrefix(sentAs, "__host-http-")
	if !host && !httpOnly && !strings.HasPrefix(sentAs, "__secure-") {
		return true
	}
	return c.Name != "" && c.Secure && (!host || domain == "" && c.Path == "/") && (!httpOnly || c.HTTPOnly)
}

// scopeTo sets Domain and HostOnly, and reports whether host may name domain.
func (c *Cookie) scopeTo(host, domain string) bool {
	domain = strings.TrimPrefix(domain, ".")
	site := weburl.RegistrableDomain(host)
	// An IP address or a public suffix shares its site with no name under it.
	if domain == "" || domain == host && weburl.RegistrableDomain("sub."+host) != site {
		c.Domain, c.HostOnly = host, true
		return true
	}
	c.Domain = domain
	return domainMatches(host, domain) && domainMatches(domain, site)
}

func defaultPath(path string) string {
	if i := strings.LastIndexByte(path, '/'); i > 0 {
		return path[:i]
	}
	return "/"
}
