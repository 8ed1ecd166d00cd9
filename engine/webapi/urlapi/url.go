// Package urlapi shows [weburl] to script as URL and URLSearchParams.
//
// A URL and its searchParams are two views of one query. A change to the list
// reaches the URL only when that is next read, so a loop of appends stays linear.
package urlapi

import (
	"slices"

	"github.com/hesod/hesod/engine/bind"
	"github.com/hesod/hesod/engine/webapi/fileapi"
	"github.com/hesod/hesod/engine/webapi/urlparts"
	"github.com/hesod/hesod/engine/webapi/webidl"
	"github.com/hesod/hesod/engine/wrapped"
	"github.com/hesod/hesod/internal/namelist"
	"github.com/hesod/hesod/internal/weburl"
)

type urlObject struct {
	wrapped.Value
	url *weburl.URL
	// params is nil until script asks for it.
	params *SearchParams
}

func init() {
	bind.DefineFor[*urlObject](bind.Interface{Name: "URL", Members: urlMembers, Statics: urlStatics, Construct: func(c bind.Call) any {
		webidl.NeedArgs(c, 1)
		u := parse(c)
		webidl.Require(c.Realm, u != nil, "Failed to construct 'URL': Invalid URL")
		return u
	}})
}

func urlStatics() []bind.Member {
	return append(fileapi.URLStatics(),
		bind.Static("parse", 1, func(c bind.Call) any { return parse(c) }),
		bind.Static("canParse", 1, func(c bind.Call) any { return parse(c) != nil }),
	)
}

func urlMembers() []bind.Member {
	href := func(_ bind.Call, u *urlObject) any { return u.current().String() }
	var members []bind.Member
	for _, part := range slices.Concat(urlparts.Address, urlparts.Credentials) {
		members = append(members, bind.Accessor(part.Name,
			func(_ bind.Call, u *urlObject) any { return part.Get(u.current()) },
			func(c bind.Call, u *urlObject) {
				value := c.String(0)
				u.set(u.current().With(part.Name, value))
			}))
	}
	return append(members,
		bind.Accessor("href", href, func(c bind.Call, u *urlObject) {
			parsed, err := weburl.Parse(c.String(0), nil)
			webidl.Require(c.Realm, err == nil, "Failed to set the 'href' property on 'URL': Invalid URL")
			u.set(parsed)
		}),
		bind.Getter("origin", func(_ bind.Call, u *urlObject) any { return u.url.Origin() }),
		bind.Getter("searchParams", func(_ bind.Call, u *urlObject) any {
			if u.params == nil {
				u.params = parseParams(u.url.Search())
			}
			return u.params
		}),
		bind.Method("toJSON", 0, href),
		bind.Method("toString", 0, href),
	)
}

// parse reads a URL and an optional base from the arguments, or gives nil.
func parse(c bind.Call) *urlObject {
	input := c.String(0)
	var base *weburl.URL
	var err error
	if c.Has(1) {
		if base, err = weburl.Parse(c.String(1), nil); err != nil {
			return nil
		}
	}
	parsed, err := weburl.Parse(input, base)
	if err != nil {
		return nil
	}
	return &urlObject{url: parsed}
}

func (u *urlObject) current() *weburl.URL {
	if u.params != nil && u.params.changed {
		u.url, u.params.changed = u.url.With("search", u.params.String()), false
	}
	return u.url
}

func (u *urlObject) set(url *weburl.URL) {
	u.url = url
	if u.params != nil {
		u.params.pairs, u.params.index, u.params.changed = parseParams(url.Search()).pairs, namelist.Index{}, false
	}
}
