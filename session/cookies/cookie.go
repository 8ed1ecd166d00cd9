package cookies

import (
	"encoding/json"
	"fmt"
	"net/url"
	"strings"
	"time"
	"unicode/utf8"
)

// SameSite says which cross-site requests carry a cookie.
type SameSite string

// The values of the SameSite attribute.
const (
	// SameSiteDefault is Lax, except that for its first two minutes the cookie
	// also goes with a top-level POST, which sign-in flows rely on.
	SameSiteDefault SameSite = ""
	SameSiteLax     SameSite = "Lax"
	SameSiteStrict  SameSite = "Strict"
	SameSiteNone    SameSite = "None"
)

// Cookie is a stored cookie. Name, Value and Path are the bytes that were set,
// and survive JSON even when they are not UTF-8.
type Cookie struct {
	Name     string    `json:"name"`
	Value    string    `json:"value"`
	Domain   string    `json:"domain"` // lower case, no leading dot
	Path     string    `json:"path"`
	HostOnly bool      `json:"host_only,omitempty"` // not sent to subdomains
	Secure   bool      `json:"secure,omitempty"`
	HTTPOnly bool      `json:"http_only,omitempty"`
	SameSite SameSite  `json:"same_site,omitempty"`
	Expires  time.Time `json:"expires,omitzero"` // zero for a session cookie
	Created  time.Time `json:"created,omitzero"`
	LastUsed time.Time `json:"last_used,omitzero"`
	Order    int       `json:"order"` // rank by creation, as Created has ties
}

// Header writes cookies as the value of a Cookie header or of document.cookie.
func Header(cookies []Cookie) string {
	var header strings.Builder
	for i, cookie := range cookies {
		if i > 0 {
			header.WriteString("; ")
		}
		if cookie.Name != "" {
			header.WriteString(cookie.Name)
			header.WriteByte('=')
		}
		header.WriteString(cookie.Value)
	}
	return header.String()
}

func (c *Cookie) expired(now time.Time) bool {
	return !c.Expires.IsZero() && !c.Expires.After(now)
}

// replaces reports whether c and other cannot both be in a jar.
func (c *Cookie) replaces(other *Cookie) bool {
	return c.Name == other.Name && c.Domain == other.Domain && c.HostOnly == other.HostOnly && c.Path == other.Path
}

type cookieFields Cookie

type cookieJSON struct {
	cookieFields
	Escaped bool `json:"escaped,omitempty"` // name, value and path are percent-encoded
}

// MarshalJSON percent-encodes a cookie whose bytes JSON would corrupt.
func (c Cookie) MarshalJSON() ([]byte, error) {
	escaped := !utf8.ValidString(c.Name) || !utf8.ValidString(c.Value) || !utf8.ValidString(c.Path)
	if escaped {
		c.Name, c.Value, c.Path = url.PathEscape(c.Name), url.PathEscape(c.Value), url.PathEscape(c.Path)
	}
	return json.Marshal(cookieJSON{cookieFields(c), escaped})
}

// UnmarshalJSON reads what MarshalJSON wrote.
func (c *Cookie) UnmarshalJSON(data []byte) error {
	var stored cookieJSON
	err := json.Unmarshal(data, &stored)
	if err != nil {
		return err
	}
	*c = Cookie(stored.cookieFields)
	if stored.Escaped {
		for _, field := range []*string{&c.Name, &c.Value, &c.Path} {
			if *field, err = url.PathUnescape(*field); err != nil {
				return fmt.Errorf("cookie of %s: %w", c.Domain, err)
			}
		}
	}
	return nil
}
