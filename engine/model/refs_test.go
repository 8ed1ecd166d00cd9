package model

import (
	"runtime"
	"testing"
	"weak"

	"github.com/hesod/hesod/engine/dom"
)

func TestRefsLetGoOfWhatLeftAndKnowItIfItComesBack(t *testing.T) {
	doc := parse(`<a href=/></a>`)
	var refs Refs
	pass := func() *dom.Node {
		button := doc.CreateElement(dom.HTML, "button")
		doc.Body().Append(button)
		refs.Update(doc)
		button.Remove()
		return button
	}
	kept, dropped := pass(), weak.Make(pass())
	for range 300 {
		pass()
	}
	runtime.GC()
	if dropped.Value() != nil {
		t.Error("an element that is gone for good is still held")
	}
	for _, ref := range []string{"@e1", "@e2"} {
		if _, err := refs.Resolve(ref); codeOf(err) != "ref_stale" {
			t.Errorf("%s gives %v", ref, err)
		}
	}
	doc.Body().Append(kept)
	for _, numbering := range []*Refs{refs.Clone(), &refs} {
		numbering.Update(doc)
		if got, err := numbering.Resolve("@e1"); got != kept || numbering.Of(kept) != "@e1" || numbering.Len() != 303 {
			t.Errorf("it came back as %q of %d: %v", numbering.Of(kept), numbering.Len(), err)
		}
	}
}
