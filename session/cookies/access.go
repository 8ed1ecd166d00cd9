package cookies

import (
	"net/http"
	"strings"
	"time"

	"github.com/hesod/hesod/internal/weburl"
)

// Context says who reads or writes cookies, and when.
type Context struct {
	URL                *weburl.URL // the request's, or the document's for a script
	Now                time.Time
	Script             bool   // document.cookie rather than a header
	CrossSite          bool   // the initiator, or a frame above it, is of another site
	TopLevelNavigation bool   // the request loads a tab's document
	Method             string // upper case; "" is GET
}

const unsafeMethodAllowance = 2 * time.Minute

func (c Context) hasCookies() bool {
	return c.URL.IsHTTP() || c.URL.Scheme() == "ws" || c.URL.Scheme() == "wss"
}

func (c Context) navigates() bool { return c.TopLevelNavigation && !c.Script }

func (c Context) maySet(cookie *Cookie) bool {
	switch {
	case !c.hasCookies(), cookie.Secure && !c.URL.Trustworthy(), cookie.HTTPOnly && c.Script:
		return false
	case cookie.SameSite == SameSiteNone:
		return cookie.Secure
	}
	return !c.CrossSite || c.navigates()
}

func (c Context) mayGet(cookie *Cookie) bool {
	host := c.URL.Hostname()
	switch {
	case cookie.expired(c.Now),
		cookie.HostOnly && host != cookie.Domain,
		!domainMatches(host, cookie.Domain),
		!pathMatches(c.URL.Pathname(), cookie.Path),
		cookie.Secure && !c.URL.Trustworthy(),
		cookie.HTTPOnly && c.Script:
		return false
	case !c.CrossSite, cookie.SameSite == SameSiteNone:
		return true
	case !c.navigates(), cookie.SameSite == SameSiteStrict:
		return false
	}
	switch c.Method {
	case "", http.MethodGet, http.MethodHead, http.MethodOptions, http.MethodTrace:
		return true
	}
	return cookie.SameSite == SameSiteDefault && c.Now.Sub(cookie.Created) <= unsafeMethodAllowance
}

// shadows reports whether a server could be sent cookie in place of old.
func shadows(cookie, old *Cookie) bool {
	return cookie.Name == old.Name && pathMatches(cookie.Path, old.Path) &&
		(domainMatches(cookie.Domain, old.Domain) || domainMatches(old.Domain, cookie.Domain))
}

func domainMatches(host, domain string) bool {
	subdomain, ok := strings.CutSuffix(host, domain)
	return ok && (subdomain == "" || strings.HasSuffix(subdomain, "."))
}

func pathMatches(path, cookiePath string) bool {
	rest, ok := strings.CutPrefix(path, cookiePath)
	return ok && (rest == "" || rest[0] == '/' || strings.HasSuffix(cookiePath, "/"))
}
