package model

import (
	"cmp"
	"maps"
	"slices"
	"strconv"
	"strings"
	"weak"

	"golang.org/x/net/html/atom"

	"github.com/hesod/hesod/engine/dom"
	"github.com/hesod/hesod/internal/fault"
)

// Refs names the elements of one document and its frames @e0, @e1 and so on.
// The first numbering is heso's, then the other interactive elements, then those
// in frames, and an element keeps its ref for good. The zero value is ready.
type Refs struct {
	// elements is nil at the numbers of those that had left the page when they were last looked over.
	elements []*dom.Node
	refs     map[*dom.Node]string
	// left has those both ways round, since they may come back, and does not keep them alive.
	left       map[int]weak.Pointer[dom.Node]
	leftRefs   map[weak.Pointer[dom.Node]]string
	lookOverAt int

	// survey is of doc, at these revisions. Its lists are replaced, never changed.
	survey    survey
	doc       *dom.Document
	revisions []revision
}

// Update gives a ref to each interactive element that lacks one.
func (r *Refs) Update(doc *dom.Document) {
	before, now := r.revisions, revisionsOf(doc)
	if r.revisions = now; slices.EqualFunc(before, now, sameMarkup) {
		if !slices.Equal(before, now) {
			r.survey.actions = nil // only they show what controls hold
		}
		return
	}
	r.doc, r.survey = doc, surveyOf(doc, len(r.survey.found))
	if r.refs == nil {
		r.refs = make(map[*dom.Node]string, len(r.survey.found))
	}
	for i := range r.survey.found {
		r.survey.found[i].ref = r.Assign(r.survey.found[i].element)
	}
	if len(r.refs) > r.lookOverAt {
		r.letGo()
	}
}

// letGo stops holding the elements that have left the page. Turns grow apart as they grow longer, which keeps their cost linear.
func (r *Refs) letGo() {
	const few = 64
	maps.DeleteFunc(r.left, func(_ int, n weak.Pointer[dom.Node]) bool { return n.Value() == nil })
	maps.DeleteFunc(r.leftRefs, func(n weak.Pointer[dom.Node], _ string) bool { return n.Value() == nil })
	for n, ref := range r.refs {
		if r.shows(n) {
			continue
		}
		if r.left == nil {
			r.left, r.leftRefs = map[int]weak.Pointer[dom.Node]{}, map[weak.Pointer[dom.Node]]string{}
		}
		i, _ := numberAfter("@e", ref)
		r.elements[i], r.left[i], r.leftRefs[weak.Make(n)] = nil, weak.Make(n), ref
		delete(r.refs, n)
	}
	r.lookOverAt = few + 2*len(r.refs) + len(r.left)/8
}

func (r *Refs) shows(n *dom.Node) bool {
	return n != nil && n.Connected() && n.Doc.Outermost() == r.doc
}

// Len is how many refs have been given.
func (r *Refs) Len() int { return len(r.elements) }

// Of is n's ref, or "" if it has none.
func (r *Refs) Of(n *dom.Node) string {
	ref := r.refs[n]
	if ref == "" && len(r.leftRefs) > 0 {
		return r.leftRefs[weak.Make(n)]
	}
	return ref
}

// Assign is the ref of any element, which gets the next one if it has none.
func (r *Refs) Assign(n *dom.Node) string {
	if r.doc == nil {
		r.Update(n.Doc.Outermost()) // The first numbers are heso's.
	}
	ref := r.Of(n)
	if ref == "" {
		ref = "@e" + strconv.Itoa(len(r.elements))
		r.refs[n], r.elements = ref, append(r.elements, n)
	}
	return ref
}

// Resolve finds the element of @eN, or of @formN, the Nth form from 1. The "@"
// may be left out. It fails with ref_not_found, or ref_stale if the element is gone.
func (r *Refs) Resolve(ref string) (*dom.Node, error) {
	name := strings.TrimPrefix(strings.TrimSpace(ref), "@")
	if i, ok := numberAfter("e", name); ok && i < len(r.elements) {
		if n := cmp.Or(r.elements[i], r.left[i].Value()); r.shows(n) {
			return n, nil
		}
		return nil, fault.Input("ref_stale", "the element at ref `@%s` is no longer in the page", name)
	}
	if i, ok := numberAfter("form", name); ok && r.doc != nil {
		for _, doc := range append([]*dom.Document{r.doc}, FrameDocuments(r.doc)...) {
			for n := range doc.Root.Elements() {
				if n.Tag != atom.Form {
					continue
				}
				if i--; i == 0 {
					return n, nil
				}
			}
		}
	}
	return nil, fault.Input("ref_not_found", "no element at ref `@%s`", name)
}

func numberAfter(prefix, name string) (int, bool) {
	digits, prefixed := strings.CutPrefix(name, prefix)
	number, err := strconv.ParseUint(digits, 10, 31)
	return int(number), prefixed && err == nil
}

// Clone gives a copy that numbers new elements on its own.
func (r *Refs) Clone() *Refs {
	clone := *r
	clone.elements, clone.refs = slices.Clone(r.elements), maps.Clone(r.refs)
	clone.left, clone.leftRefs = maps.Clone(r.left), maps.Clone(r.leftRefs)
	return &clone
}

// Reset forgets every ref, so that the next numbering is a first one.
func (r *Refs) Reset() { *r = Refs{} }
