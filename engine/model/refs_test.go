package model

import (
	"math/rand/v2"
	"reflect"
	"runtime"
	"slices"
	"testing"
	"weak"

	"golang.org/x/net/html/atom"

	"github.com/hesod/hesod/engine/dom"
	"github.com/hesod/hesod/engine/forms"
	"github.com/hesod/hesod/engine/input"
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

// Each look is held against one by refs that have kept nothing.
func TestWhatASurveyKeepsFollowsThePage(t *testing.T) {
	doc := parse(`<h1>Order</h1><form><label>Name <input name=n></label><label for=c>Gift</label><input id=c type=checkbox>
		<select name=s><option>a<option>b</select><textarea></textarea><button>Send</button></form><a href=/ id=more>More</a>`)
	r, elements := rand.New(rand.NewPCG(9, 10)), slices.Collect(doc.Body().Elements())
	var refs Refs
	for step := range 2000 {
		el, word := elements[r.IntN(len(elements))], []string{"a", "b", "c", "more", "checkbox", ""}[r.IntN(6)]
		switch r.IntN(5) {
		case 0:
			el.SetAttr([]string{"name", "id", "for", "type", "aria-labelledby", "form"}[r.IntN(6)], word)
		case 1:
			el.Append(doc.CreateText(word))
		case 2:
			input.Focus(el)
		case 3:
			input.Click(el)
		case 4:
			if el.Tag == atom.Input || el.Tag == atom.Textarea {
				forms.SetValue(el, word)
			}
		}
		fresh := refs.Clone()
		fresh.revisions = nil
		if got, want := SnapshotOf(doc, &refs), SnapshotOf(doc, fresh); !reflect.DeepEqual(got, want) {
			t.Fatalf("step %d\n got %v\nwant %v", step, got, want)
		}
		if r.IntN(2) == 0 && !slices.EqualFunc(Actions(doc, &refs), Actions(doc, fresh), func(a, b Action) bool { return reflect.DeepEqual(a, b) }) {
			t.Fatalf("step %d\n got %v\nwant %v", step, Actions(doc, &refs), Actions(doc, fresh))
		}
	}
}
