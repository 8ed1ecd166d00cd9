package workerapi

import (
	"github.com/hesod/hesod/engine/bind"
	"github.com/hesod/hesod/engine/webapi/urlparts"
	"github.com/hesod/hesod/internal/weburl"
)

type location struct{ url *weburl.URL }

func init() {
	bind.DefineFor[*location](bind.Interface{Name: "WorkerLocation", Members: func() []bind.Member {
		href := func(_ bind.Call, l *location) any { return l.url.String() }
		members := []bind.Member{
			bind.Getter("href", href),
			bind.Method("toString", 0, href),
			bind.Getter("origin", func(_ bind.Call, l *location) any { return l.url.Origin() }),
		}
		for _, part := range urlparts.Address {
			members = append(members, bind.Getter(part.Name, func(_ bind.Call, l *location) any { return part.Get(l.url) }))
		}
		return members
	}})
}
