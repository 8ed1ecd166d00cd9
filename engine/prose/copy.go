package prose

import (
	"slices"
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"github.com/hesod/hesod/engine/dom"
	"github.com/hesod/hesod/engine/forms"
	"github.com/hesod/hesod/engine/style"
)

// keptAttributes are those that shape Markdown, or hint at where the article is.
var keptAttributes = []string{"href", "src", "alt", "title", "class", "id", "role", "itemprop", "colspan", "rowspan", "start", "align"}

var layoutTags = []atom.Atom{atom.Table, atom.H1, atom.H2, atom.H3, atom.H4, atom.H5, atom.H6, atom.Hr, atom.Blockquote}

// Copy gives a document of what these elements show. All its text, and every attribute, passes through filter.
func Copy(title string, elements []*dom.Node, filter func(string) string) *html.Node {
	c, body := copier{filter, map[*dom.Node]bool{}}, element(atom.Body)
	for _, el := range elements {
		holder := element(atom.Div)
		c.add(holder, el, style.Of(el.Doc).Box(el))
		body.AppendChild(holder)
	}
	root := &html.Node{Type: html.DocumentNode}
	root.AppendChild(element(atom.Html, element(atom.Head, element(atom.Title, textNode(filter(title)))), body))
	flatten(root)
	return root
}

func element(tag atom.Atom, children ...*html.Node) *html.Node {
	n := &html.Node{Type: html.ElementNode, DataAtom: tag, Data: tag.String()}
	for _, child := range children {
		n.AppendChild(child)
	}
	return n
}

func rename(n *html.Node, tag atom.Atom) { n.DataAtom, n.Data = tag, tag.String() }

func textNode(data string) *html.Node { return &html.Node{Type: html.TextNode, Data: data} }

type copier struct {
	filter func(string) string
	// tables remembers what holdsData found.
	tables map[*dom.Node]bool
}

func (c copier) add(parent *html.Node, el *dom.Node, box *style.Box) {
	visible := box.Visibility == "visible"
	if !box.Rendered || !visible && box.Replaced {
		return
	}
	n := element(c.tagFor(el, box))
	c.copyAttributes(n, el)
	parent.AppendChild(n)
	if el.Tag == atom.Select {
		for _, option := range forms.Options(el) {
			n.AppendChild(element(atom.Div, textNode(c.filter(forms.OptionText(option)))))
		}
		return
	}
	if doc := el.ContentDocument(); doc != nil && doc.Body() != nil {
		c.add(n, doc.Body(), style.Of(doc).Box(doc.Body()))
		return
	}
	var inner *style.Box // one serves each child in turn
	for child := range el.FlatChildren() {
		if child.IsElement() {
			if inner == nil {
				inner = &style.Box{}
			}
			style.Of(el.Doc).ChildBox(inner, box, child)
			c.add(n, child, inner)
		} else if child.IsText() && visible && box.Shows(child) && box.TextSecurity == "none" {
			c.addText(n, child.Data, box)
		}
	}
	// These stand apart on the screen with no white space in the markup.
	if isBlock(box) || strings.HasPrefix(box.Display, "inline-") {
		parent.AppendChild(textNode(" "))
	}
}

func (c copier) addText(parent *html.Node, data string, box *style.Box) {
	data = c.filter(data)
	if box.WhiteSpaceCollapse == "collapse" || box.Element.Closest(atom.Pre) != nil {
		parent.AppendChild(textNode(data))
		return
	}
	for i, line := range strings.Split(data, "\n") {
		if i > 0 {
			parent.AppendChild(element(atom.Br))
		}
		parent.AppendChild(textNode(line))
	}
}

func isBlock(box *style.Box) bool {
	return slices.Contains([]string{"block", "flex", "grid", "flow-root", "list-item", "table", "table-row"}, box.Display)
}

// tagFor keeps a tag that has a meaning, and for the rest goes by how the element is displayed.
func (c copier) tagFor(el *dom.Node, box *style.Box) atom.Atom {
	switch el.Tag {
	case 0, atom.Html, atom.Body, atom.Div, atom.Span, atom.Label, atom.Slot, atom.Form, atom.Noscript, atom.Iframe, atom.Frame:
		if isBlock(box) {
			return atom.Div
		}
		return atom.Span
	case atom.Table, atom.Thead, atom.Tbody, atom.Tfoot, atom.Tr, atom.Td, atom.Th, atom.Caption:
		if !c.holdsData(el.Closest(atom.Table)) {
			return atom.Div
		}
	}
	return el.Tag
}

// holdsData tells a table of data from one that lays a page out, whose cells no Markdown table could hold.
func (c copier) holdsData(table *dom.Node) bool {
	holds, known := c.tables[table]
	if known || table == nil {
		return holds
	}
	for n := range table.Descendants() {
		if n != table && slices.Contains(layoutTags, n.Tag) {
			holds = false
			break
		}
		holds = holds || n.Tag == atom.Th || n.Tag == atom.Td && n.Parent.FirstChildOf(atom.Td) != n
	}
	c.tables[table] = holds && table.Attr("role") != "presentation"
	return c.tables[table]
}

func (c copier) copyAttributes(n *html.Node, el *dom.Node) {
	for _, name := range keptAttributes {
		value, has := el.LookupAttr(name)
		if has && (name == "href" || name == "src") {
			url, err := el.Doc.ResolveURL(value)
			// These hold content and not an address, and often megabytes of it.
			if has = err == nil && url.Scheme() != "data" && url.Scheme() != "javascript"; has {
				value = url.String()
			}
		}
		if has {
			n.Attr = append(n.Attr, html.Attribute{Key: name, Val: c.filter(value)})
		} else if name == "href" && n.DataAtom == atom.A {
			rename(n, atom.Span)
		}
	}
}
