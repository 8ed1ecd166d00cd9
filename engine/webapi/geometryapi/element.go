package geometryapi

import (
	"math"
	"slices"

	"golang.org/x/net/html/atom"

	"github.com/hesod/hesod/engine/bind"
	"github.com/hesod/hesod/engine/dom"
	"github.com/hesod/hesod/engine/style"
	"github.com/hesod/hesod/engine/webapi/webidl"
)

func init() {
	bind.Extend("Element", func() []bind.Member {
		return slices.Concat(
			clientRects(func(n *dom.Node) *dom.Node { return n }),
			dimensions("client"),
			webidl.WithoutEffect("scrollIntoView scrollIntoViewIfNeeded"),
			webidl.Fixed("clientTop", 0, "clientLeft", 0),
			[]bind.Member{
				bind.Method("checkVisibility", 0, func(c bind.Call, n *dom.Node) any {
					strict := c.Flag(0, "visibilityProperty") || c.Flag(0, "checkVisibilityCSS")
					return hasBox(n) && (!strict || style.Of(n.Doc).Visible(n))
				}),
			},
		)
	})
	bind.Extend("HTMLElement", func() []bind.Member {
		return append(dimensions("offset"),
			bind.Getter("offsetTop", func(_ bind.Call, n *dom.Node) any { return offsetOf(n).y }),
			bind.Getter("offsetLeft", func(_ bind.Call, n *dom.Node) any { return offsetOf(n).x }),
			bind.Getter("offsetParent", func(_ bind.Call, n *dom.Node) any { return offsetParent(n) }))
	})
	bind.Extend("SVGGraphicsElement", func() []bind.Member {
		return []bind.Member{bind.Method("getBBox", 0, func(_ bind.Call, n *dom.Node) any { return boundingRect(n) })}
	})
	bind.Extend("Range", func() []bind.Member {
		return clientRects(func(r *dom.Range) *dom.Node {
			n := r.Bounds().CommonAncestor()
			if n.IsElement() {
				return n
			}
			return n.ParentElement()
		})
	})
	bind.Extend("Document", func() []bind.Member {
		return []bind.Member{bind.Getter("scrollingElement", func(_ bind.Call, n *dom.Node) any {
			if n.Doc.Mode == dom.Quirks {
				return n.Doc.Body()
			}
			return n.Doc.DocumentElement()
		})}
	})
}

func boundingRect(n *dom.Node) *rect {
	size, at := sizeOf(n), locate(n).border
	return &rect{x: at.x, y: at.y, size: size, mutable: true}
}

func clientRects[T any](element func(T) *dom.Node) []bind.Member {
	return []bind.Member{
		bind.Method("getBoundingClientRect", 0, func(_ bind.Call, self T) any { return boundingRect(element(self)) }),
		bind.Method("getClientRects", 0, func(_ bind.Call, self T) any {
			if n := element(self); hasBox(n) {
				return &rectList{rects: []*rect{boundingRect(n)}}
			}
			return &rectList{}
		}),
	}
}

func dimensions(prefix string) []bind.Member {
	return []bind.Member{
		bind.Getter(prefix+"Width", func(_ bind.Call, n *dom.Node) any { return math.Round(sizeOf(n).width) }),
		bind.Getter(prefix+"Height", func(_ bind.Call, n *dom.Node) any { return math.Round(sizeOf(n).height) }),
	}
}

func offsetParent(n *dom.Node) *dom.Node {
	styles := style.Of(n.Doc)
	if !hasBox(n) || n.Tag == atom.Body || styles.Box(n).Position == "fixed" {
		return nil
	}
	for above := n.FlatParent(); above.IsElement(); above = above.FlatParent() {
		isCandidate := above.Tag == atom.Body || above.Tag == atom.Td || above.Tag == atom.Th || above.Tag == atom.Table || styles.Box(above).Position != "static"
		if isCandidate && above.Retarget(n) == above {
			return above
		} else if styles.Box(above).Position == "fixed" {
			break
		}
	}
	return nil
}
