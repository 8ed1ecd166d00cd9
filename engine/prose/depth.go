package prose

import (
	"slices"

	"golang.org/x/net/html"
)

// The libraries go over all that is inside an element once for each element around it, and
// Markdown indents each line as often. No page is designed to nest past deepest: unclosed tags do it.
const (
	deepest = 128
	// On a path longer than that, so many of the outermost and innermost elements keep their places.
	keptOuter, keptInner = 16, 8
)

// flatten lays side by side what is nested too deeply, in the same order.
func flatten(root *html.Node) {
	tall := heights{}
	if tall.measure(root) > deepest {
		tall.flattenBelow(root, 0)
	}
}

// heights has, for each node that is over keptInner, the length of the longest path down from it.
type heights map[*html.Node]int

func (h heights) measure(n *html.Node) (height int) {
	for child := range n.ChildNodes() {
		height = max(height, 1+h.measure(child))
	}
	if height > keptInner {
		h[n] = height
	}
	return height
}

func (h heights) flattenBelow(parent *html.Node, depth int) {
	for _, child := range slices.Collect(parent.ChildNodes()) {
		switch {
		case depth+h[child] < deepest:
		case depth < keptOuter:
			h.flattenBelow(child, depth+1)
		default:
			h.dissolve(child, child)
			parent.RemoveChild(child)
		}
	}
}

// dissolve moves n's content to before another node, with each run of its shallow children in a copy of n.
func (h heights) dissolve(n, before *html.Node) {
	var run *html.Node
	for _, child := range slices.Collect(n.ChildNodes()) {
		if h[child] > 0 {
			h.dissolve(child, before)
			run = nil
			continue
		}
		if run == nil {
			run = &html.Node{Type: n.Type, DataAtom: n.DataAtom, Data: n.Data, Attr: slices.Clone(n.Attr)}
			before.Parent.InsertBefore(run, before)
		}
		n.RemoveChild(child)
		run.AppendChild(child)
	}
}
