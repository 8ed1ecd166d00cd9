package domapi

import (
	"github.com/hesod/hesod/engine/bind"
	"github.com/hesod/hesod/engine/dom"
	"github.com/hesod/hesod/engine/markup"
	"github.com/hesod/hesod/engine/webapi/webidl"
	"github.com/hesod/hesod/engine/wrapped"
)

type implementation struct {
	wrapped.Value
	doc *dom.Document
}

func init() {
	bind.DefineFor[*implementation](bind.Interface{Name: "DOMImplementation", Members: func() []bind.Member {
		return []bind.Member{
			bind.Method("createDocumentType", 3, func(c bind.Call, i *implementation) any {
				name, publicID, systemID := c.String(0), c.String(1), c.String(2)
				if !dom.IsDoctypeName(name) {
					return dom.InvalidName(name)
				}
				return i.doc.CreateDoctype(name, publicID, systemID)
			}),
			bind.Method("createDocument", 2, createDocument),
			bind.Method("createHTMLDocument", 0, createHTMLDocument),
			bind.Method("hasFeature", 0, func(bind.Call, *implementation) any { return true }),
		}
	}})
}

func createDocument(c bind.Call, _ *implementation) any {
	ns, name := namespaceArg(c, 0), webidl.NullIsEmpty(c, 1)
	doc := dom.NewXMLDocument(nil, "application/xml")
	switch ns {
	case dom.HTML:
		doc.ContentType = "application/xhtml+xml"
	case dom.SVG:
		doc.ContentType = "image/svg+xml"
	}
	var children []*dom.Node
	if !bind.IsNullish(c.Arg(2)) {
		children = append(children, typedNodeArg(c, 2, dom.DoctypeNode, "DocumentType"))
	}
	if name != "" {
		element, err := doc.CreateQualifiedElement(ns, name)
		c.Check(err)
		children = append(children, element)
	}
	for _, child := range children {
		doc.Root.Append(child)
	}
	return doc.Root
}

func createHTMLDocument(c bind.Call, _ *implementation) any {
	doc := markup.ParseDocument("<!DOCTYPE html>", nil, false)
	if c.Has(0) {
		title := doc.CreateElement(dom.HTML, "title")
		title.Append(doc.CreateText(c.String(0)))
		doc.Head().Append(title)
	}
	return doc.Root
}
