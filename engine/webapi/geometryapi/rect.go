package geometryapi

import (
	"cmp"
	"encoding/json"
	"strconv"

	"github.com/dop251/goja"

	"github.com/hesod/hesod/engine/bind"
	"github.com/hesod/hesod/engine/webapi/clone"
	"github.com/hesod/hesod/engine/webapi/webidl"
	"github.com/hesod/hesod/engine/wrapped"
)

type rect struct {
	wrapped.Value
	x, y float64
	size
	mutable bool
}

type rectList struct {
	wrapped.Value
	rects []*rect
}

func (r *rect) fields() []*float64 { return []*float64{&r.x, &r.y, &r.width, &r.height} }

var rectFields = []string{"x", "y", "width", "height"}

// attributes has the fields and then the edges, by name.
func (r *rect) attributes() bind.Dict {
	return bind.Dict{
		"x", r.x, "y", r.y, "width", r.width, "height", r.height,
		"top", min(r.y, r.y+r.height), "right", max(r.x, r.x+r.width), "bottom", max(r.y, r.y+r.height), "left", min(r.x, r.x+r.width),
	}
}

func init() {
	bind.Classify(func(r *rect) string { return variant("DOMRect", r.mutable) })
	defineRect(bind.Interface{Name: "DOMRectReadOnly", Members: func() (members []bind.Member) {
		names := new(rect).attributes()
		for i := 0; i < len(names); i += 2 {
			members = append(members, bind.Getter(names[i].(string), func(_ bind.Call, r *rect) any { return r.attributes()[i+1] }))
		}
		return append(members, bind.Method("toJSON", 0, func(_ bind.Call, r *rect) any { return r.attributes() }))
	}}, false)
	defineRect(bind.Interface{Name: "DOMRect", Parent: "DOMRectReadOnly", Members: func() (members []bind.Member) {
		for i, name := range rectFields {
			members = append(members, bind.Accessor(name,
				func(_ bind.Call, r *rect) any { return *r.fields()[i] },
				func(c bind.Call, r *rect) { *r.fields()[i] = c.Float(0) }))
		}
		return members
	}}, true)
	clone.Serializable[rect]("DOMRect")

	bind.DefineFor[*rectList](bind.Interface{Name: "DOMRectList", Members: func() []bind.Member {
		return webidl.List(func(l *rectList) []*rect { return l.rects })
	}})
}

func defineRect(i bind.Interface, mutable bool) {
	construct := func(c bind.Call) any {
		r := &rect{mutable: mutable}
		for i, field := range r.fields() {
			if c.Has(i) {
				*field = c.Float(i)
			}
		}
		return r
	}
	i.Construct = construct
	i.Statics = func() []bind.Member {
		return []bind.Member{bind.Static("fromRect", 0, func(c bind.Call) any {
			args := make([]goja.Value, len(rectFields))
			for i, name := range rectFields {
				args[i] = cmp.Or(c.Option(0, name), goja.Undefined())
			}
			return construct(c.With(args...))
		})}
	}
	bind.Define(i)
}

// storedRect holds the fields as text, because JSON has no NaN or infinity.
type storedRect struct {
	Fields  [4]string
	Mutable bool
}

func (r *rect) MarshalJSON() ([]byte, error) {
	stored := storedRect{Mutable: r.mutable}
	for i, field := range r.fields() {
		stored.Fields[i] = strconv.FormatFloat(*field, 'g', -1, 64)
	}
	return json.Marshal(stored)
}

func (r *rect) UnmarshalJSON(data []byte) error {
	var stored storedRect
	err := json.Unmarshal(data, &stored)
	for i, field := range r.fields() {
		if err == nil {
			*field, err = strconv.ParseFloat(stored.Fields[i], 64)
		}
	}
	r.mutable = stored.Mutable
	return err
}
