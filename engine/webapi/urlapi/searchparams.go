package urlapi

import (
	"slices"
	"strings"

	"github.com/dop251/goja"

	"github.com/hesod/hesod/engine/bind"
	"github.com/hesod/hesod/engine/webapi/webidl"
	"github.com/hesod/hesod/engine/wrapped"
	"github.com/hesod/hesod/internal/namelist"
	"github.com/hesod/hesod/internal/weburl"
)

// SearchParams is a URLSearchParams.
type SearchParams struct {
	wrapped.Value
	pairs []weburl.Pair
	index namelist.Index
	// changed says that the URL which owns the list, if one does, is out of date.
	changed bool
}

func init() {
	bind.DefineFor[*SearchParams](bind.Interface{Name: "URLSearchParams", Construct: constructParams, Members: paramsMembers})
}

// String is the list as application/x-www-form-urlencoded.
func (p *SearchParams) String() string { return weburl.EncodeForm(p.pairs) }

func parseParams(query string) *SearchParams {
	return &SearchParams{pairs: weburl.ParseForm(strings.TrimPrefix(query, "?"))}
}

func constructParams(c bind.Call) any {
	if _, isObject := c.Arg(0).(*goja.Object); !isObject && c.Has(0) {
		return parseParams(c.String(0))
	}
	p := &SearchParams{}
	if c.Has(0) {
		for _, pair := range webidl.Pairs(c.Realm, c.Arg(0)) {
			p.pairs = append(p.pairs, weburl.Pair{Name: pair[0], Value: pair[1]})
		}
	}
	return p
}

func paramsMembers() []bind.Member {
	// Arguments are converted before the list is read, since converting may run script.
	change := func(name string, required int, edit func(bind.Call, *SearchParams)) bind.Member {
		return bind.Void(name, required, func(c bind.Call, p *SearchParams) {
			edit(c, p)
			p.changed = true
		})
	}
	return append(bind.PairIterable((*SearchParams).at),
		bind.Getter("size", func(_ bind.Call, p *SearchParams) any { return len(p.pairs) }),
		change("append", 2, func(c bind.Call, p *SearchParams) {
			pair := pairArgs(c)
			p.pairs = append(p.pairs, pair)
		}),
		change("delete", 1, func(c bind.Call, p *SearchParams) { p.byName().DeleteFunc(c.String(0), valueMatcher(c)) }),
		change("set", 2, func(c bind.Call, p *SearchParams) { p.byName().Set(pairArgs(c)) }),
		change("sort", 0, func(_ bind.Call, p *SearchParams) {
			slices.SortStableFunc(p.pairs, func(a, b weburl.Pair) int { return webidl.CompareUnits(a.Name, b.Name) })
			p.index = namelist.Index{}
		}),
		bind.Method("get", 1, func(c bind.Call, p *SearchParams) any {
			_, value, _ := p.at(p.byName().First(c.String(0)))
			return value
		}),
		bind.Method("getAll", 1, func(c bind.Call, p *SearchParams) any {
			values := []string{}
			for _, pair := range p.byName().All(c.String(0)) {
				values = append(values, pair.Value)
			}
			return values
		}),
		bind.Method("has", 1, func(c bind.Call, p *SearchParams) any {
			name, matches := c.String(0), valueMatcher(c)
			if !c.Has(1) {
				return p.byName().First(name) >= 0
			}
			return slices.ContainsFunc(p.byName().All(name), matches)
		}),
		bind.Method("toString", 0, func(_ bind.Call, p *SearchParams) any { return p.String() }),
	)
}

func (p *SearchParams) at(i int) (name, value any, ok bool) {
	if i < 0 || i >= len(p.pairs) {
		return nil, nil, false
	}
	return p.pairs[i].Name, p.pairs[i].Value, true
}

func pairArgs(c bind.Call) weburl.Pair { return weburl.Pair{Name: c.String(0), Value: c.String(1)} }

func (p *SearchParams) byName() namelist.List[weburl.Pair] {
	return namelist.List[weburl.Pair]{Items: &p.pairs, Index: &p.index, NameOf: func(pair weburl.Pair) string { return pair.Name }}
}

// valueMatcher goes by the value that a call has after the name, if it has one.
func valueMatcher(c bind.Call) func(weburl.Pair) bool {
	anyValue, value := !c.Has(1), c.String(1)
	return func(pair weburl.Pair) bool { return anyValue || pair.Value == value }
}
