package cssapi

import (
	"slices"
	"strings"

	"github.com/hesod/hesod/engine/bind"
	"github.com/hesod/hesod/engine/css"
	"github.com/hesod/hesod/engine/dom"
	"github.com/hesod/hesod/engine/webapi/webidl"
	"github.com/hesod/hesod/engine/wrapped"
)

// mediaList is the media queries of a sheet or a rule, which keeps them as text.
type mediaList struct {
	wrapped.Value
	get func() string
	set func(string)
}

func (m *mediaList) queries() (queries []string) {
	for _, query := range css.Split(m.get()) {
		if query = dom.TrimSpace(query); query != "" {
			queries = append(queries, query)
		}
	}
	return queries
}

func init() {
	bind.DefineFor[*mediaList](bind.Interface{Name: "MediaList", Members: func() []bind.Member {
		joined := func(_ bind.Call, m *mediaList) any { return strings.Join(m.queries(), ", ") }
		return append(webidl.List((*mediaList).queries),
			bind.Accessor("mediaText", joined, func(c bind.Call, m *mediaList) { m.set(webidl.NullIsEmpty(c, 0)) }),
			bind.Method("toString", 0, joined),
			bind.Void("appendMedium", 1, func(c bind.Call, m *mediaList) {
				if query := c.String(0); !slices.Contains(m.queries(), query) {
					m.set(strings.Join(append(m.queries(), query), ", "))
				}
			}),
			bind.Void("deleteMedium", 1, func(c bind.Call, m *mediaList) {
				query := c.String(0)
				i := slices.Index(m.queries(), query)
				if i < 0 {
					c.Check(dom.Throw("NotFoundError", "Failed to delete '%s'.", query))
				}
				m.set(strings.Join(slices.Delete(m.queries(), i, i+1), ", "))
			}),
		)
	}})
}
