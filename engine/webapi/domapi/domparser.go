package domapi

import (
	"github.com/hesod/hesod/engine/bind"
	"github.com/hesod/hesod/engine/dom"
	"github.com/hesod/hesod/engine/dom/xmltext"
	"github.com/hesod/hesod/engine/markup"
	"github.com/hesod/hesod/engine/wrapped"
)

type (
	domParser     struct{ wrapped.Value }
	xmlSerializer struct{ wrapped.Value }
)

func init() {
	bind.DefineFor[*domParser](bind.Interface{
		Name: "DOMParser", Construct: func(bind.Call) any { return &domParser{} },
		Members: func() []bind.Member { return []bind.Member{bind.Method("parseFromString", 2, parseFromString)} },
	})
	bind.DefineFor[*xmlSerializer](bind.Interface{
		Name: "XMLSerializer", Construct: func(bind.Call) any { return &xmlSerializer{} },
		Members: func() []bind.Member {
			return []bind.Member{bind.Method("serializeToString", 1, func(c bind.Call, _ *xmlSerializer) any {
				return xmltext.Serialize(nodeArg(c, 0))
			})}
		},
	})
}

func parseFromString(c bind.Call, _ *domParser) any {
	source, contentType, url := c.String(0), c.String(1), documentOf(c.Realm).URL
	switch contentType {
	case "text/html":
		return markup.ParseDocumentWith(source, url, markup.Options{PlainTemplates: true}).Root
	case "text/xml", "application/xml", "application/xhtml+xml", "image/svg+xml":
		doc := dom.NewXMLDocument(url, contentType)
		if err := xmltext.Parse(doc, source); err != nil {
			report := doc.CreateElement("http://www.mozilla.org/newlayout/xml/parsererror.xml", "parsererror")
			report.SetTextContent(err.Error())
			doc.Root.ReplaceAll(report)
		}
		return doc.Root
	}
	return bind.TypeError("The provided value '" + contentType + "' is not a valid enum value of type DOMParserSupportedType.")
}
