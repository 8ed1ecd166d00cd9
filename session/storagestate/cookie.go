package storagestate

import (
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"slices"
	"strings"
	"time"
	"unicode"

	"github.com/hesod/hesod/internal/weburl"
	"github.com/hesod/hesod/session/cookies"
	"github.com/hesod/hesod/session/journal"
)

// latestExpiry is the end of the year 9999. A later time was meant as milliseconds.
const latestExpiry = 253402300799

// givenCookie may have a url in place of domain and path, as Playwright allows.
type givenCookie struct {
	Cookie
	URL string `json:"url"`
}

func (im *Import) addCookie(raw json.RawMessage, entry string) error {
	c := givenCookie{Cookie: Cookie{Expires: untilClosed}}
	if err := im.decode(raw, entry, &c); err != nil {
		return err
	}
	entry = fmt.Sprintf("%s (%.60q)", entry, c.Name)
	from, err := c.source()
	if err == nil {
		err = c.check()
	}
	if err != nil {
		return mistake(entry, "%v", err)
	}
	if c.Expires != untilClosed && int64(c.Expires) <= im.now.Unix() {
		im.warn(entry, "it expired at %s, and is left out", time.Unix(int64(c.Expires), 0).UTC().Format(time.RFC3339))
		return nil
	}
	// Firefox and WebKit describe a cookie that has no SameSite this way.
	if c.SameSite == string(cookies.SameSiteNone) && !c.Secure {
		c.SameSite = ""
		im.warn(entry, "sameSite None needs secure, so it is taken as not set")
	}
	line := c.line(from.Hostname())
	if !im.jar.Set(cookies.Context{URL: from, Now: im.now}, line) {
		return mistake(entry, "a browser would refuse it: it is empty, over 4096 bytes, or breaks the rule of its __Secure-, __Host- or __Http- prefix")
	}
	identity := [3]string{c.Name, strings.ToLower(c.Domain), c.Path}
	if im.added[identity] {
		im.warn(entry, "it replaces an earlier cookie of the same name, domain and path")
	}
	im.added[identity] = true
	im.Writes = append(im.Writes, journal.Write{Cookie: &journal.CookieWrite{URL: from.String(), Line: []byte(line), At: im.now.UnixMilli()}})
	return nil
}

// source gives a URL that could have set the cookie, and fills in what a url implies.
func (c *givenCookie) source() (*weburl.URL, error) {
	if c.URL != "" {
		url, err := weburl.Parse(c.URL, nil)
		if err != nil || !url.IsHTTP() || c.Domain+c.Path != "" {
			return nil, errors.New("`url` must be an http or https URL, given in place of `domain` and `path`")
		}
		path := url.Pathname()
		c.Domain, c.Path, c.Secure = url.Hostname(), path[:strings.LastIndex(path, "/")+1], url.Scheme() == "https"
	}
	url, err := weburl.Parse("https://"+strings.TrimPrefix(c.Domain, ".")+"/", nil)
	if err != nil || url.String() != "https://"+url.Hostname()+"/" {
		return nil, errors.New("`domain` must be a host such as example.com or .example.com, with no scheme or port")
	}
	return url, nil
}

// check refuses what a Set-Cookie line would read as something else.
func (c *Cookie) check() error {
	for _, field := range [][2]string{{"name", c.Name}, {"value", c.Value}, {"path", c.Path}} {
		text := field[1]
		if strings.ContainsFunc(text, func(r rune) bool { return r == ';' || r <= unicode.MaxASCII && unicode.IsControl(r) }) || text != strings.Trim(text, " ") {
			return fmt.Errorf("`%s` has a semicolon, a control character or a space at one end, which no cookie can hold", field[0])
		}
	}
	switch {
	case strings.Contains(c.Name, "="):
		return errors.New("`name` has an equals sign")
	case !strings.HasPrefix(c.Path, "/") || len(c.Path) > 1024:
		return errors.New("`path` must start with / and have at most 1024 bytes")
	case c.Expires != untilClosed && c.Expires < 0, c.Expires > latestExpiry:
		return errors.New("`expires` must be Unix time in seconds, or -1")
	case !slices.Contains([]string{"", "Strict", "Lax", "None"}, c.SameSite):
		return errors.New("`sameSite` must be Strict, Lax or None")
	}
	return nil
}

// line is the Set-Cookie line with which a host would set the cookie.
func (c *Cookie) line(host string) string {
	parts := []string{c.Name + "=" + c.Value, "Path=" + c.Path}
	if strings.HasPrefix(c.Domain, ".") {
		parts = append(parts, "Domain="+host)
	}
	if c.Expires != untilClosed {
		parts = append(parts, "Expires="+time.Unix(int64(c.Expires), 0).UTC().Format(http.TimeFormat))
	}
	if c.SameSite != "" {
		parts = append(parts, "SameSite="+c.SameSite)
	}
	if c.Secure {
		parts = append(parts, "Secure")
	}
	if c.HTTPOnly {
		parts = append(parts, "HttpOnly")
	}
	return strings.Join(parts, "; ")
}
