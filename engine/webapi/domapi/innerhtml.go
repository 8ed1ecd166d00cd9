package domapi

import (
	"cmp"
	"slices"

	"golang.org/x/net/html/atom"

	"github.com/hesod/hesod/engine/bind"
	"github.com/hesod/hesod/engine/dom"
	"github.com/hesod/hesod/engine/dom/xmltext"
	"github.com/hesod/hesod/engine/markup"
	"github.com/hesod/hesod/engine/webapi/webidl"
)

func init() {
	bind.Extend("ShadowRoot", contentMarkup)
	bind.Extend("Element", func() []bind.Member {
		return append(contentMarkup(),
			bind.Accessor("outerHTML", func(_ bind.Call, n *dom.Node) any {
				if n.Doc.XML {
					return xmltext.Serialize(n)
				}
				return markup.OuterHTML(n)
			}, setOuterHTML),
			bind.Void("insertAdjacentHTML", 2, insertAdjacentHTML),
		)
	})
}

// contentMarkup is what elements and shadow roots share.
func contentMarkup() []bind.Member {
	return []bind.Member{
		bind.Accessor("innerHTML", func(_ bind.Call, n *dom.Node) any {
			if n.Doc.XML {
				return xmltext.SerializeChildren(n)
			}
			return markup.InnerHTML(n)
		}, func(c bind.Call, n *dom.Node) { setContent(n, parseFragment(c, n, webidl.NullIsEmpty(c, 0))) }),
		bind.Void("setHTMLUnsafe", 1, func(c bind.Call, n *dom.Node) { setContent(n, markup.ParseFragmentWithShadows(n, c.String(0))) }),
		bind.Method("getHTML", 0, func(c bind.Call, n *dom.Node) any {
			serializable, listed := c.Flag(0, "serializableShadowRoots"), []*dom.Node{}
			if roots := c.Option(0, "shadowRoots"); roots != nil {
				listed = sequence(c, roots, func(c bind.Call) *dom.Node { return nodeArg(c, 0) })
			}
			return markup.HTMLWithShadows(n, func(root *dom.Node) bool {
				return serializable && root.Shadow().Serializable || slices.Contains(listed, root)
			})
		}),
	}
}

func setContent(n, fragment *dom.Node) { cmp.Or(n.Content(), n).ReplaceAll(upgradeTree(fragment)) }

func parseFragment(c bind.Call, context *dom.Node, source string) *dom.Node {
	if !context.Doc.XML {
		return markup.ParseFragment(context, source)
	}
	fragment, err := markup.ParseXMLFragment(context, source)
	if err != nil {
		c.Check(dom.Throw("SyntaxError", "The provided markup is invalid XML: %v", err))
	}
	return fragment
}

// parseBodyFragment is parseFragment for which anything but an element below the root stands for a body.
func parseBodyFragment(c bind.Call, context *dom.Node, source string) *dom.Node {
	if !context.IsElement() || context.Is(atom.Html) && !context.Doc.XML {
		context = context.Doc.CreateElement(dom.HTML, "body")
	}
	return parseFragment(c, context, source)
}

func noParentElement() error {
	return dom.Throw("NoModificationAllowedError", "The element has no parent element.")
}

func setOuterHTML(c bind.Call, n *dom.Node) {
	switch source, parent := webidl.NullIsEmpty(c, 0), n.Parent; {
	case parent == nil:
	case parent.Type == dom.DocumentNode:
		c.Check(noParentElement())
	default:
		c.Check(parent.ReplaceChild(upgradeTree(parseFragment(c, parent, source)), n))
	}
}

func insertAdjacentHTML(c bind.Call, n *dom.Node) {
	where, source := c.String(0), c.String(1)
	parent, before, err := n.Adjacent(where)
	c.Check(err)
	if parent == nil || parent.Type == dom.DocumentNode {
		c.Check(noParentElement())
	}
	parent.Insert(upgradeTree(parseBodyFragment(c, parent, source)), before)
}

func createContextualFragment(c bind.Call, r *dom.Range) any {
	source, context := c.String(0), r.Start().Node
	if context.IsCharacterData() && context.Parent != nil {
		context = context.Parent
	}
	fragment := parseBodyFragment(c, context, source)
	// These scripts run once they are inserted, so each inert one gives way to a new element.
	for _, inert := range fragment.ElementsWhere(markup.Inert) {
		script := inert.Doc.CreateElement(inert.NS, inert.Name, inert.Attrs...)
		c.Check(script.AppendAll(inert.Children()))
		c.Check(inert.Parent.ReplaceChild(script, inert))
	}
	return upgradeTree(fragment)
}
