package netapi

import (
	"strings"

	"github.com/dop251/goja"

	"github.com/hesod/hesod/engine/bind"
	"github.com/hesod/hesod/engine/fetch"
	"github.com/hesod/hesod/engine/webapi/webidl"
	"github.com/hesod/hesod/engine/wrapped"
	"github.com/hesod/hesod/internal/namelist"
)

// guard says which changes to a Headers object take effect.
type guard int

const (
	unguarded guard = iota
	forRequest
	forNoCORSRequest
	forResponse
	immutable
)

type headers struct {
	wrapped.Value
	list  fetch.Headers
	index namelist.Index
	guard guard
	// sorted is the list as it is iterated, or nil after a change.
	sorted fetch.Headers
}

func init() {
	bind.DefineFor[*headers](bind.Interface{Name: "Headers", Members: headersMembers, Construct: func(c bind.Call) any {
		h := &headers{}
		if c.Has(0) {
			h.fill(c.Realm, c.Arg(0))
		}
		return h
	}})
}

func headersMembers() []bind.Member {
	return append(bind.PairIterable((*headers).at),
		bind.Void("append", 2, func(c bind.Call, h *headers) {
			h.add(c.Realm, headerName(c.Realm, c.String(0)), headerValue(c.Realm, c.String(1)))
		}),
		bind.Void("delete", 1, func(c bind.Call, h *headers) {
			if name := headerName(c.Realm, c.String(0)); h.admits(c.Realm, name, "") || h.guard == forNoCORSRequest {
				h.byName().Delete(name)
			}
		}),
		bind.Method("get", 1, func(c bind.Call, h *headers) any {
			name := headerName(c.Realm, c.String(0))
			return headerOrNull(h.byName().All(name), name)
		}),
		bind.Method("getSetCookie", 0, func(_ bind.Call, h *headers) any {
			values := h.list.Values("set-cookie")
			for i, value := range values {
				values[i] = webidl.FromBytes(value)
			}
			return values
		}),
		bind.Method("has", 1, func(c bind.Call, h *headers) any {
			name := headerName(c.Realm, c.String(0))
			return h.byName().First(name) >= 0
		}),
		bind.Void("set", 2, func(c bind.Call, h *headers) {
			if name, value := headerName(c.Realm, c.String(0)), headerValue(c.Realm, c.String(1)); h.admits(c.Realm, name, value) {
				h.byName().Set([2]string{name, value})
			}
		}),
	)
}

func (h *headers) byName() namelist.List[[2]string] {
	nameOf := func(header [2]string) string { return strings.ToLower(header[0]) }
	return namelist.List[[2]string]{Items: (*[][2]string)(&h.list), Index: &h.index, NameOf: nameOf}
}

func headerName(r *bind.Realm, text string) string {
	webidl.Require(r, fetch.IsToken(text), "Invalid name")
	return strings.ToLower(text)
}

func headerValue(r *bind.Realm, text string) string {
	value := fetch.TrimValue(webidl.ByteString(r, text))
	webidl.Require(r, fetch.IsValue(value), "Invalid value")
	return value
}

func headerOrNull(list fetch.Headers, name string) any {
	if !list.Has(name) {
		return nil
	}
	return webidl.FromBytes(list.Get(name))
}

// admits reports whether the guard lets a header change, and prepares for that.
func (h *headers) admits(r *bind.Realm, name, value string) bool {
	webidl.Require(r, h.guard != immutable, "Headers are immutable")
	h.sorted = nil
	switch h.guard {
	case forRequest:
		return !fetch.ForbiddenHeader(name, value)
	case forNoCORSRequest:
		return name != "range" && fetch.SafeHeader(name, value)
	case forResponse:
		return name != "set-cookie" && name != "set-cookie2"
	}
	return true
}

func (h *headers) add(r *bind.Realm, name, value string) {
	joined := value
	if h.guard == forNoCORSRequest && h.list.Has(name) {
		joined = h.list.Get(name) + ", " + value
	}
	if h.admits(r, name, joined) {
		h.list.Append(name, value)
	}
}

// fill appends a HeadersInit.
func (h *headers) fill(r *bind.Realm, init goja.Value) {
	for _, pair := range webidl.Pairs(r, init) {
		h.add(r, headerName(r, pair[0]), headerValue(r, pair[1]))
	}
}

// defaultType sets Content-Type to what a body implies, unless script has set it.
func (h *headers) defaultType(r *bind.Realm, mime string) {
	if mime != "" && !h.list.Has("content-type") {
		h.add(r, "content-type", mime)
	}
}

func (h *headers) clone() *headers { return &headers{list: h.list.Clone(), guard: h.guard} }

func (h *headers) at(i int) (name, value any, ok bool) {
	if h.sorted == nil {
		h.sorted = h.list.Sorted()
	}
	if i >= len(h.sorted) {
		return nil, nil, false
	}
	return h.sorted[i][0], webidl.FromBytes(h.sorted[i][1]), true
}
