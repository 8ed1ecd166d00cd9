package geometryapi

import (
	"slices"
	"strings"

	"github.com/hesod/hesod/engine/bind"
	"github.com/hesod/hesod/engine/dom"
	"github.com/hesod/hesod/engine/transform"
	"github.com/hesod/hesod/engine/webapi/webidl"
	"github.com/hesod/hesod/engine/wrapped"
)

// transformList mirrors an element's transform attribute.
type transformList struct {
	wrapped.Value
	element *dom.Node
	// source is the attribute that items agrees with.
	source string
	items  []*svgTransform
}

type svgTransform struct {
	wrapped.Value
	transform.Function
	list *transformList
}

func init() {
	defineAnimated("SVGAnimatedTransformList")
	bind.Extend("SVGGraphicsElement", func() []bind.Member {
		return []bind.Member{animatedMember("transform", "SVGAnimatedTransformList", func(n *dom.Node) any { return &transformList{element: n} })}
	})
	bind.Extend("SVGSVGElement", func() []bind.Member {
		return []bind.Member{
			bind.Method("createSVGTransform", 0, func(c bind.Call, _ *dom.Node) any { return transformFrom(c.With()) }),
			bind.Method("createSVGTransformFromMatrix", 0, func(c bind.Call, _ *dom.Node) any { return transformFrom(c) }),
		}
	})
	bind.DefineFor[*transformList](bind.Interface{Name: "SVGTransformList", Members: transformListMembers})
	bind.DefineFor[*svgTransform](bind.Interface{Name: "SVGTransform", Members: transformMembers})
}

func matrixFunction(m transform.Matrix) transform.Function {
	return transform.Function{Name: "matrix", Args: planarValues(m)}
}

func transformFrom(c bind.Call) *svgTransform {
	return &svgTransform{Function: matrixFunction(matrixArg(c).Matrix)}
}

func transformMembers() []bind.Member {
	setter := func(name string, count int) bind.Member {
		return bind.Void("set"+name, count, func(c bind.Call, t *svgTransform) {
			args := make([]float64, count)
			for i := range args {
				args[i] = c.Finite(c.Arg(i))
			}
			t.become(transform.Function{Name: dom.Lower(name), Args: args})
		})
	}
	return append(webidl.Constants(0, "SVG_TRANSFORM_", "UNKNOWN MATRIX TRANSLATE SCALE ROTATE SKEWX SKEWY"),
		bind.Getter("type", func(_ bind.Call, t *svgTransform) any { return t.SVGType() }),
		bind.Getter("matrix", func(_ bind.Call, t *svgTransform) any {
			m, _ := t.Matrix()
			return factor(m, false)
		}),
		bind.Getter("angle", func(_ bind.Call, t *svgTransform) any {
			if t.Name == "rotate" || strings.HasPrefix(t.Name, "skew") {
				return t.Args[0]
			}
			return 0
		}),
		bind.Void("setMatrix", 0, func(c bind.Call, t *svgTransform) { t.become(transformFrom(c).Function) }),
		setter("Translate", 2), setter("Scale", 2), setter("Rotate", 3), setter("SkewX", 1), setter("SkewY", 1),
	)
}

func (t *svgTransform) become(f transform.Function) {
	t.Function = f
	if t.list != nil && slices.Contains(t.list.read(), t) {
		t.list.write(t.list.items)
	}
}

func (l *transformList) read() []*svgTransform {
	if source := l.element.Attr("transform"); source != l.source {
		l.source, l.items = source, nil
		for _, f := range transform.ParseSVG(source) {
			l.items = append(l.items, &svgTransform{Function: f, list: l})
		}
	}
	return l.items
}

func (l *transformList) write(items []*svgTransform) {
	words := make([]string, len(items))
	for i, t := range items {
		t.list, words[i] = l, t.String()
	}
	l.items, l.source = items, strings.Join(words, " ")
	l.element.SetAttr("transform", l.source)
}

// put places argument 0 instead of the items from one index up to another. One that is in a list is copied.
func (l *transformList) put(c bind.Call, from, to int) *svgTransform {
	t := bind.Arg[*svgTransform](c, 0, "SVGTransform")
	if t.list != nil && slices.Contains(t.list.items, t) {
		t = &svgTransform{Function: t.Function}
	}
	items := l.read()
	l.write(slices.Replace(items, min(from, len(items)), min(to, len(items)), t))
	return t
}

func (l *transformList) index(c bind.Call, arg int) int {
	i := c.Uint(arg)
	if i >= len(l.read()) {
		c.Check(dom.Throw("IndexSizeError", "The list has no item %d.", i))
	}
	return i
}

func transformListMembers() []bind.Member {
	length := func(l *transformList) int { return len(l.read()) }
	count := func(_ bind.Call, l *transformList) any { return length(l) }
	return []bind.Member{
		bind.Properties[*transformList]{Length: length, Item: func(_ bind.Call, l *transformList, i int) any { return l.read()[i] }}.Member(),
		bind.ArrayLike(), bind.Getter("length", count), bind.Getter("numberOfItems", count),
		bind.Method("getItem", 1, func(c bind.Call, l *transformList) any {
			i := l.index(c, 0)
			return l.items[i]
		}),
		bind.Void("clear", 0, func(_ bind.Call, l *transformList) { l.write(nil) }),
		bind.Method("initialize", 1, func(c bind.Call, l *transformList) any { return l.put(c, 0, length(l)) }),
		bind.Method("appendItem", 1, func(c bind.Call, l *transformList) any { return l.put(c, length(l), length(l)) }),
		bind.Method("insertItemBefore", 2, func(c bind.Call, l *transformList) any {
			i := c.Uint(1)
			return l.put(c, i, i)
		}),
		bind.Method("replaceItem", 2, func(c bind.Call, l *transformList) any {
			i := l.index(c, 1)
			return l.put(c, i, i+1)
		}),
		bind.Method("removeItem", 1, func(c bind.Call, l *transformList) any {
			i := l.index(c, 0)
			removed := l.items[i]
			l.write(slices.Delete(l.items, i, i+1))
			return removed
		}),
		bind.Method("createSVGTransformFromMatrix", 0, func(c bind.Call, _ *transformList) any { return transformFrom(c) }),
		bind.Method("consolidate", 0, func(_ bind.Call, l *transformList) any {
			var functions []transform.Function
			for _, t := range l.read() {
				functions = append(functions, t.Function)
			}
			if functions == nil {
				return nil
			}
			whole := &svgTransform{Function: matrixFunction(transform.Product(functions))}
			l.write([]*svgTransform{whole})
			return whole
		}),
	}
}
