package selector

import (
	"slices"

	"golang.org/x/net/html/atom"

	"github.com/hesod/hesod/engine/dom"
	"github.com/hesod/hesod/engine/forms"
	"github.com/hesod/hesod/internal/weburl"
)

// State is what selectors can ask about an element that its attributes do not say.
type State struct {
	// Defined says that a custom element has been upgraded.
	Defined bool
	// Modal says that a dialog was opened by showModal.
	Modal       bool
	PopoverOpen bool
	// Custom lists the names that :state() matches.
	Custom []string
}

var states dom.Slot[State]

// StateOf gives el's state, which starts as the zero State.
func StateOf(el *dom.Node) State { return states.Value(el) }

// UpdateState lets change alter el's state, and marks the document as changed.
func UpdateState(el *dom.Node, change func(*State)) {
	change(states.Ensure(el))
	el.Doc.Version++
}

// pseudoClass gives the test of a pseudo-class without arguments, or nil if there is no such class.
func pseudoClass(name string) func(*dom.Node) bool {
	switch name {
	case "root":
		return isRoot
	case "empty":
		return isEmpty
	case "first-child":
		return IsFirstChild
	case "last-child":
		return isLastChild
	case "only-child":
		return func(el *dom.Node) bool { return IsFirstChild(el) && isLastChild(el) }
	case "first-of-type":
		return isFirstOfType
	case "last-of-type":
		return isLastOfType
	case "only-of-type":
		return func(el *dom.Node) bool { return isFirstOfType(el) && isLastOfType(el) }
	case "link", "any-link", "-webkit-any-link":
		return (*dom.Node).IsLink
	case "target":
		return isTarget
	case "hover":
		return func(el *dom.Node) bool { return el.FlatContains(el.Doc.Hovered) }
	case "focus":
		return hasFocus
	case "focus-visible":
		return func(el *dom.Node) bool { return el == el.Doc.Focused }
	case "focus-within":
		return func(el *dom.Node) bool { return el.FlatContains(el.Doc.Focused) }
	case "defined":
		return isDefined
	case "open":
		return func(el *dom.Node) bool { return (el.Is(atom.Details) || el.Is(atom.Dialog)) && el.HasAttr("open") }
	case "modal":
		return func(el *dom.Node) bool { return StateOf(el).Modal }
	case "popover-open":
		return func(el *dom.Node) bool { return StateOf(el).PopoverOpen }
	}
	if dom.HasToken(unusedStates, name) {
		return never
	}
	return formState(name)
}

// unusedStates are valid, but this browser never enters them.
const unusedStates = `active visited autofill -webkit-autofill fullscreen -webkit-full-screen
	-webkit-full-screen-ancestor -webkit-full-page-media -webkit-drag picture-in-picture xr-overlay
	active-view-transition target-current past future user-valid user-invalid window-inactive
	horizontal vertical decrement increment start end double-button single-button no-button corner-present`

// reach says for which elements a predicate may depend on more than their attributes, their ancestors, the focus and the pointer.
type reach uint8

const (
	allElements reach = iota
	controls
	noElements
)

// reachOf tells apart the pseudo-classes that sheets try on every element, or no style would outlive any change.
func reachOf(name string) reach {
	switch {
	case dom.HasToken("root link any-link -webkit-any-link hover focus focus-visible", name) || dom.HasToken(unusedStates, name):
		return noElements
	case dom.HasToken("checked disabled enabled required optional placeholder-shown valid invalid", name):
		return controls
	}
	return allElements
}

func (r reach) roamsFrom(el *dom.Node) bool {
	return r == allElements || r == controls && (el.Tag == 0 || el.Tag == atom.Form || forms.CanBeDisabled(el))
}

func always(*dom.Node) bool { return true }
func never(*dom.Node) bool  { return false }

func isRoot(el *dom.Node) bool { return el.Parent == el.Doc.Root }

func isEmpty(el *dom.Node) bool {
	for c := el.FirstChild; c != nil; c = c.NextSibling {
		if c.IsElement() || c.IsText() && c.Data != "" {
			return false
		}
	}
	return true
}

func isTarget(el *dom.Node) bool {
	fragment := el.Doc.URL.Fragment()
	if fragment == "" {
		return false
	}
	root := el.Doc.Root
	for _, name := range []string{fragment, weburl.PercentDecode(fragment)} {
		if el.Attr("id") == name || el.Is(atom.A) && el.Attr("name") == name {
			owner := root.ElementByID(name)
			return owner == el || owner == nil && root.Contains(el)
		}
	}
	return false
}

func hasFocus(el *dom.Node) bool {
	root := el.ShadowRoot()
	return el == el.Doc.Focused || root != nil && root.DeepContains(el.Doc.Focused)
}

func isDefined(el *dom.Node) bool { return !el.MayBeCustom() || StateOf(el).Defined }

func hasCustomState(el *dom.Node, name string) bool { return slices.Contains(StateOf(el).Custom, name) }
