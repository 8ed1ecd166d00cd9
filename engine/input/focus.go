package input

import (
	"cmp"
	"math"
	"slices"

	"golang.org/x/net/html/atom"

	"github.com/hesod/hesod/engine/dom"
	"github.com/hesod/hesod/engine/forms"
)

// Focusable reports whether el can take focus now.
func Focusable(el *dom.Node) bool {
	_, explicit := tabIndex(el)
	return (explicit || el.Tag == atom.Dialog || tabbableByDefault(el)) &&
		!isDisabledControl(el) && !behindModal(el) && !inert(el) && displayed(el)
}

func tabIndex(el *dom.Node) (index int, explicit bool) { return dom.ParseInt(el.Attr("tabindex")) }

func tabbableByDefault(el *dom.Node) bool {
	switch el.Tag {
	case atom.Button, atom.Input, atom.Select, atom.Textarea, atom.Iframe:
		return !forms.Is(el, "hidden")
	case atom.Audio, atom.Video:
		return el.HasAttr("controls")
	}
	return isLink(el) || isSummary(el) || el.HasAttr("contenteditable") && editingHost(el) == el
}

// Focus moves focus to el, or to where its shadow tree delegates it, if that can take it.
func Focus(el *dom.Node) {
	if root := el.ShadowRoot(); delegatesFocus(el) {
		if !root.DeepContains(el.Doc.Focused) {
			focusInside(root)
		}
	} else if Focusable(el) {
		moveFocus(el.Doc, el)
	} else if el.Tag == atom.Label && forms.LabeledControl(el) != nil {
		Focus(forms.LabeledControl(el))
	}
}

func delegatesFocus(el *dom.Node) bool { return el.ShadowRoot() != nil && el.Shadow().DelegatesFocus }

// Blur takes focus from el, if it has it.
func Blur(el *dom.Node) {
	if focused := el.Doc.Focused; focused != nil && focused.Retarget(el) == el {
		moveFocus(el.Doc, nil)
	}
}

// Autofocus focuses the first element that asks for it, unless something has focus already.
func Autofocus(doc *dom.Document) {
	if doc.Focused == nil {
		if el := autofocusTarget(doc.Root); el != nil {
			moveFocus(doc, el)
		}
	}
}

func autofocusTarget(root *dom.Node) *dom.Node {
	for el := range root.DeepElements() {
		if el.HasAttr("autofocus") && Focusable(el) {
			return el
		}
	}
	return nil
}

// focusInside focuses what asks for it below root, or else the first element that can take it.
func focusInside(root *dom.Node) (found bool) {
	target := autofocusTarget(root)
	for el := range root.DeepElements() {
		if target != nil {
			break
		} else if Focusable(el) {
			target = el
		}
	}
	if target != nil {
		moveFocus(root.Doc, target)
	}
	return target != nil
}

// moveFocus gives focus to an element or, with nil, to none. A listener that
// sends focus elsewhere on the way has the last word.
func moveFocus(doc *dom.Document, to *dom.Node) {
	if to != nil {
		focusFrame(doc)
	}
	from := doc.Focused
	if from == to {
		return
	}
	if from != nil && from.ContentDocument() != nil {
		doc.Focused = nil
		doc.Version++
		moveFocus(from.ContentDocument(), nil)
	} else if from != nil {
		doc.Focused = nil
		doc.Version++
		commit(from)
		fireFocus(from, "blur", 0, to)
		fireFocus(from, "focusout", dom.Bubbles, to)
	}
	if to == nil || doc.Focused != nil || !to.Connected() {
		return
	}
	doc.Focused = to
	doc.Version++
	checkFocusSoon(doc)
	fireFocus(to, "focus", 0, from)
	if doc.Focused == to {
		fireFocus(to, "focusin", dom.Bubbles, from)
	}
}

// focusFrame gives focus to the elements that show doc, which get no event for it.
func focusFrame(doc *dom.Document) {
	container := doc.Container
	if container == nil {
		return
	}
	if focusFrame(container.Doc); container.Doc.Focused != container {
		if moveFocus(container.Doc, nil); container.Connected() {
			container.Doc.Focused = container
			container.Doc.Version++
		}
	}
}

func fireFocus(el *dom.Node, eventType string, flags dom.Flags, related *dom.Node) {
	dom.Dispatch(el, uiEvent(el, "FocusEvent", eventType, flags|dom.Composed, dom.Fields{}, related))
}

// tab moves focus to the next stop after from, or to none at the end of the document.
func tab(from *dom.Node, backward bool) {
	stops := appendTabStops(nil, from.Doc.Root, from)
	slices.SortStableFunc(stops, func(a, b *dom.Node) int { return cmp.Compare(tabRank(a), tabRank(b)) })
	if backward {
		slices.Reverse(stops)
	}
	next := slices.Index(stops, from) + 1
	if next == len(stops) {
		moveFocus(from.Doc, nil)
		return
	}
	if to := stops[next]; to.Tag == atom.Input && forms.IsTextField(to) {
		selectAll(to)
	}
	moveFocus(from.Doc, stops[next])
}

func tabRank(el *dom.Node) int {
	if index, _ := tabIndex(el); index > 0 {
		return index
	}
	return math.MaxInt
}

// appendTabStops lists the stops below parent as they are rendered, and from among them to mark its place.
func appendTabStops(stops []*dom.Node, parent, from *dom.Node) []*dom.Node {
	for el := range parent.FlatChildren() {
		if !el.IsElement() {
			continue
		}
		if el == from && el != el.Doc.Body() || isTabStop(el, from) {
			stops = append(stops, el)
		}
		stops = appendTabStops(stops, el, from)
	}
	return stops
}

func isTabStop(el, from *dom.Node) bool {
	if index, explicit := tabIndex(el); index < 0 || !explicit && !tabbableByDefault(el) {
		return false
	}
	if forms.Is(el, "radio") {
		// A group is one stop.
		checked := forms.CheckedRadio(el)
		if checked != nil && checked != el || forms.Is(from, "radio") && forms.RadioGroup(from)[0] == forms.RadioGroup(el)[0] {
			return false
		}
	}
	return Focusable(el)
}
