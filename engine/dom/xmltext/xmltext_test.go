package xmltext_test

import (
	"testing"

	"github.com/hesod/hesod/engine/dom"
	"github.com/hesod/hesod/engine/dom/xmltext"
)

func TestRoundTrip(t *testing.T) {
	for _, source := range []string{
		`<a/>`,
		`<!DOCTYPE a PUBLIC "p" "s"><?pi data?><a b="&lt;&quot;">x &amp; <![CDATA[<y>]]><!--z--></a>`,
		`<a xmlns="urn:a" xmlns:p="urn:p" xml:lang="en"><p:b p:c="1"><d xmlns=""/><e/></p:b></a>`,
		`<p:a xmlns:p="urn:p" xmlns="urn:d"><b/><p:c xmlns:p="urn:q"/><p:c/></p:a>`,
		`<html xmlns="http://www.w3.org/1999/xhtml"><br /><p></p><template><b></b></template></html>`,
	} {
		doc := dom.NewXMLDocument(nil, "text/xml")
		if err := xmltext.Parse(doc, source); err != nil {
			t.Errorf("%s: %v", source, err)
		} else if got := xmltext.Serialize(doc.Root); got != source {
			t.Errorf("got  %s\nwant %s", got, source)
		}
	}
}

func TestMalformed(t *testing.T) {
	for _, source := range []string{``, `<a>`, `<a></b>`, `</a>`, `<a/><b/>`, `<a/>text`, `<p:a/>`, `<a p:b=""/>`, `<a b="" b=""/>`, `<a>&nbsp;</a>`, `<a b=c/>`, `<a :b=""/>`} {
		if xmltext.Parse(dom.NewXMLDocument(nil, "text/xml"), source) == nil {
			t.Errorf("%q was accepted", source)
		}
	}
}

func TestSerializeDeclaresNamespaces(t *testing.T) {
	doc := dom.NewDocument(nil)
	svg := doc.CreateElement(dom.SVG, "svg", dom.Attr{Name: "xlink:href", NS: dom.XLink}, dom.Attr{Name: "b", NS: "urn:b"})
	svg.Append(doc.CreatePrefixedElement("urn:c", "c", "c"))
	want := `<svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink" xlink:href="" ` +
		`xmlns:ns1="urn:b" ns1:b=""><c:c xmlns:c="urn:c"/></svg>`
	if got := xmltext.Serialize(svg); got != want {
		t.Errorf("got  %s\nwant %s", got, want)
	}
	fragment, err := xmltext.ParseFragment(svg.FirstChild, `<c:d/><e/>`)
	if err != nil || fragment.FirstChild.NS != "urn:c" || fragment.LastChild.NS != dom.SVG {
		t.Errorf("a fragment does not take its context's namespaces: %v", err)
	}
}

func TestDeclaredEntities(t *testing.T) {
	doc := dom.NewXMLDocument(nil, "image/svg+xml")
	if err := xmltext.Parse(doc, `<!DOCTYPE a [ <!ENTITY ns "urn:a"> ]><a xmlns="&ns;"/>`); err != nil || doc.DocumentElement().NS != "urn:a" {
		t.Errorf("the entity was not expanded: %v", err)
	}
}
