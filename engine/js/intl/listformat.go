package intl

import (
	"strings"

	"github.com/dop251/goja"

	"github.com/hesod/hesod/engine/js/intl/cldr"
	"github.com/hesod/hesod/internal/lazy"
)

type listFormat struct {
	locale      *negotiated
	kind, style string
}

func (in *Intl) defineListFormat(namespace *goja.Object) {
	c := defineClass(in, namespace, "ListFormat", func(locales, optionsValue goja.Value) *listFormat {
		tags, o := in.requested(locales), in.options(optionsValue)
		return &listFormat{negotiate(tags, o), o.choice("type", "conjunction", "disjunction", "unit"), o.width("style")}
	})
	c.resolvedOptions(func(f *listFormat) record {
		return record{"locale", f.locale.tag.String(), "type", f.kind, "style", f.style}
	})
	c.method("format", 1, func(f *listFormat, call goja.FunctionCall) any { return f.parts(in.strings(call.Argument(0))).String() })
	c.method("formatToParts", 1, func(f *listFormat, call goja.FunctionCall) any { return f.parts(in.strings(call.Argument(0))) })
}

func (in *Intl) strings(iterable goja.Value) (items []string) {
	if goja.IsUndefined(iterable) {
		return nil
	}
	in.vm.ForOf(iterable, func(item goja.Value) bool {
		if !goja.IsString(item) {
			panic(in.vm.NewTypeError("Iterable yielded a value which is not a string"))
		}
		items = append(items, item.String())
		return true
	})
	return items
}

func (f *listFormat) parts(items []string) (parts cldr.Parts) {
	separators := f.locale.data.List(f.kind, f.style)
	for i, item := range items {
		var separator string
		switch {
		case i == 0:
		case len(items) == 2:
			separator = separators.Pair
		case i == 1:
			separator = separators.Start
		case i < len(items)-1:
			separator = separators.Middle
		default:
			separator = separators.End
		}
		if f.locale.data.Language() == "es" {
			separator = spanishBefore(separator, item)
		}
		parts.Add(cldr.Part{Type: cldr.Literal, Value: separator})
		parts = append(parts, cldr.Part{Type: "element", Value: item})
	}
	return parts
}

var soundsLikeI, soundsLikeO = lazy.Regexp(`(?i)^(i|hi($|[^ae]))`), lazy.Regexp(`(?i)^(h?o|8|11($| ))`)

// spanishBefore changes "y" and "o" before a word that starts with the same sound.
func spanishBefore(separator, word string) string {
	switch {
	case soundsLikeI().MatchString(word):
		return strings.Replace(separator, " y ", " e ", 1)
	case soundsLikeO().MatchString(word):
		return strings.Replace(separator, " o ", " u ", 1)
	}
	return separator
}
