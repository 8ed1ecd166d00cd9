package outline

import (
	"cmp"
	"strings"

	"golang.org/x/net/html/atom"

	"github.com/hesod/hesod/engine/dom"
	"github.com/hesod/hesod/engine/forms"
	"github.com/hesod/hesod/engine/input"
	"github.com/hesod/hesod/engine/model"
	"github.com/hesod/hesod/engine/text"
)

// head is an action's ref, its role unless that is link, and its state.
func (w *writer) head(el *dom.Node) string {
	words := []string{w.Refs[el]}
	if words[0] == "" {
		words[0] = w.RefOf(el)
	}
	say := func(word string, holds bool) {
		if holds {
			words = append(words, word)
		}
	}
	refusal := input.CheckActionable(el)
	disabled := refusal != nil && input.CheckDisplayed(el) == nil
	if standsForHiddenToggle(el) {
		el = input.ToggleOf(el)
		disabled = disabled || forms.Disabled(el)
	}
	role := roleOf(el)
	say(role, role != "link")
	say("type="+forms.Type(el), el.Tag == atom.Input && (role == "textbox" && !forms.Is(el, "text") || forms.Is(el, "file")))
	words = append(words, w.value(el)...)
	say("checked", input.IsOn(el) || el.Attr("aria-pressed") == "true")
	say("mixed", forms.Indeterminate(el) && forms.Is(el, "checkbox") || el.Attr("aria-checked") == "mixed")
	say("selected", el.Attr("aria-selected") == "true")
	summary := el.Tag == atom.Summary && el.Parent != nil && el.Parent.Tag == atom.Details
	say("expanded", el.Attr("aria-expanded") == "true" || summary && el.Parent.HasAttr("open"))
	say("collapsed", el.Attr("aria-expanded") == "false" || summary && !el.Parent.HasAttr("open"))
	say("required", forms.Required(el) || el.Attr("aria-required") == "true")
	say("invalid", el.Attr("aria-invalid") == "true")
	say("readonly", forms.ReadOnly(el))
	say("disabled", disabled || el.Attr("aria-disabled") == "true")
	return strings.Join(words, " ")
}

// roleOf is one word, since a page may put anything in the attribute.
func roleOf(el *dom.Node) string {
	const known = "link button checkbox radio textbox combobox form menuitem menuitemcheckbox menuitemradio option slider spinbutton switch tab treeitem"
	if role := model.Role(el); dom.HasToken(known, role) {
		return role
	}
	return "element"
}

func (w *writer) value(el *dom.Node) (words []string) {
	quoted := func(key string, texts ...string) {
		for i, text := range texts {
			texts[i] = Quote(w.maskedLines(text))
		}
		if len(texts) > 0 {
			words = append(words, key+"="+strings.Join(texts, ", "))
		}
	}
	switch value := forms.Value(el); {
	case el.Tag == atom.Select:
		quoted("value", each(forms.SelectedOptions(el), forms.OptionLabel)...)
		quoted("options", each(forms.Options(el), forms.OptionLabel)...)
	case forms.Is(el, "file"):
		quoted("files", each(forms.Files(el), func(f *forms.File) string { return f.Name })...)
	case !isControl(el) && el.HasAttr("aria-valuenow"):
		quoted("value", cmp.Or(el.Attr("aria-valuetext"), el.Attr("aria-valuenow")))
	case !isControl(el):
		if content := el.TextContent; model.Role(el) == "textbox" && content() != "" && w.Conceals(el, content()) {
			words = append(words, "filled")
		}
	case forms.IsButton(el), forms.IsCheckable(el):
	case value != "" && w.Conceals(el, value):
		words = append(words, "filled")
	case value != "":
		quoted("value", value)
	case el.Attr("placeholder") != "" && text.Collapse(el.Attr("placeholder")) != model.Name(el):
		quoted("placeholder", el.Attr("placeholder"))
	}
	return words
}

// maskedLines is masked for a value, which keeps its line breaks.
func (w *writer) maskedLines(value string) string {
	if w.Mask != nil {
		value = w.Mask(value)
	}
	return strings.Join(each(strings.Split(value, "\n"), w.masked), "\n")
}

func each[T any](list []T, describe func(T) string) (texts []string) {
	for _, element := range list {
		texts = append(texts, describe(element))
	}
	return texts
}
