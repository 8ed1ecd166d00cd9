package geometryapi

import (
	"github.com/hesod/hesod/engine/bind"
	"github.com/hesod/hesod/engine/window"
	"github.com/hesod/hesod/engine/wrapped"
)

type resizeObserver struct{ observer }

type resize struct {
	wrapped.Value
	observation
}

type boxSize struct {
	wrapped.Value
	size
}

func init() {
	bind.DefineFor[*resizeObserver](bind.Interface{
		Name: "ResizeObserver",
		Construct: func(c bind.Call) any {
			o := &resizeObserver{}
			o.observer = observer{w: window.Of(c), callback: c.Callback(0), shown: o, measure: resized}
			return o
		},
		Members: func() []bind.Member {
			return observerMembers(func(o *resizeObserver) *observer { return &o.observer }, nil)
		},
	})
	bind.DefineFor[*resize](bind.Interface{Name: "ResizeObserverEntry", Members: func() []bind.Member {
		sizes := func(_ bind.Call, e *resize) any { return []*boxSize{{size: e.size}} }
		return []bind.Member{
			bind.Getter("target", func(_ bind.Call, e *resize) any { return e.target }),
			bind.Getter("contentRect", func(_ bind.Call, e *resize) any { return &rect{size: e.size} }),
			bind.Getter("contentBoxSize", sizes), bind.Getter("borderBoxSize", sizes), bind.Getter("devicePixelContentBoxSize", sizes),
		}
	}})
	bind.DefineFor[*boxSize](bind.Interface{Name: "ResizeObserverSize", Members: func() []bind.Member {
		return []bind.Member{
			bind.Getter("inlineSize", func(_ bind.Call, s *boxSize) any { return s.width }),
			bind.Getter("blockSize", func(_ bind.Call, s *boxSize) any { return s.height }),
		}
	}})
}

func resized(seen *observation) any {
	now := keptSizeOf(seen.target)
	if seen.reported && now == seen.size {
		return nil
	}
	seen.size = now
	return &resize{observation: *seen}
}
