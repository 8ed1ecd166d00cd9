package xmltext_test

import (
	"testing"

	"github.com/hesod/hesod/engine/dom"
	"github.com/hesod/hesod/engine/dom/xmltext"
	"github.com/hesod/hesod/internal/fuzzseed"
)

// What parses is written as XML that parses.
func FuzzParse(f *testing.F) {
	for _, seed := range []string{
		`<?xml version="1.0"?><!DOCTYPE a PUBLIC "p" "s"><?pi data?><a b="&lt;&#34;">x &amp; <![CDATA[<y>]]><!--z--></a>`,
		`<a xmlns="urn:a" xmlns:p="urn:p" xml:lang="en"><p:b p:c="1"><d xmlns=""/></p:b></a>`,
		`<!DOCTYPE a [<!ENTITY e "v">]><a>&e;</a>`,
	} {
		fuzzseed.Add(f, seed)
	}
	f.Fuzz(func(t *testing.T, source string) {
		doc, again := dom.NewXMLDocument(nil, "text/xml"), dom.NewXMLDocument(nil, "text/xml")
		if xmltext.Parse(doc, source) != nil {
			return
		}
		written := xmltext.Serialize(doc.DocumentElement())
		if err := xmltext.Parse(again, written); err != nil {
			t.Errorf("%q was written as %q: %v", source, written, err)
		}
	})
}
