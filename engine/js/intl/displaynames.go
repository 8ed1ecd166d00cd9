package intl

import (
	"cmp"
	"slices"
	"strings"

	"github.com/dop251/goja"

	"github.com/hesod/hesod/engine/js/intl/langtag"
	"github.com/hesod/hesod/internal/ascii"
)

type displayNames struct {
	locale                                 *negotiated
	style, kind, fallback, languageDisplay string
}

func (in *Intl) defineDisplayNames(namespace *goja.Object) {
	c := defineClass(in, namespace, "DisplayNames", func(locales, optionsValue goja.Value) *displayNames {
		tags, o := in.requested(locales), in.options(optionsValue)
		d := &displayNames{locale: negotiate(tags, o), style: o.width("style")}
		if d.kind = o.oneOf("type", "language", "region", "script", "currency", "calendar", "dateTimeField"); d.kind == "" {
			panic(in.vm.NewTypeError("Intl.DisplayNames needs a type"))
		}
		d.fallback, d.languageDisplay = o.choice("fallback", "code", "none"), o.choice("languageDisplay", "dialect", "standard")
		return d
	})
	c.resolvedOptions(func(d *displayNames) record {
		return record{
			"locale", d.locale.tag.String(), "style", d.style, "type", d.kind, "fallback", d.fallback,
			"languageDisplay", only(d.kind == "language", d.languageDisplay),
		}
	})
	c.method("of", 1, func(d *displayNames, call goja.FunctionCall) any {
		code := text(call.Argument(0))
		name, ok := d.of(code)
		if !ok {
			panic(in.rangeError("Invalid %s code: %s", d.kind, code))
		}
		return optional(name)
	})
}

// of names a code, and reports whether it is well formed.
func (d *displayNames) of(code string) (name string, ok bool) {
	switch lower := ascii.Lower(code); d.kind {
	case "language":
		tag, ok := langtag.Parse(code)
		return d.language(tag), ok && tag.String() == tag.BaseName()
	case "region":
		return d.name("region", strings.ToUpper(code)), langtag.IsRegion(lower)
	case "currency":
		return d.name("currency", strings.ToUpper(code)), langtag.IsCurrency(lower)
	case "script":
		tag, _ := langtag.Parse("und-" + code)
		return d.name("script", tag.Script), langtag.IsScript(lower)
	case "calendar":
		return d.name("calendar", lower), langtag.IsValue(lower)
	}
	name = d.known(d.kind, code)
	return name, name != ""
}

func (d *displayNames) known(kind, code string) string {
	widths := d.locale.data.Names().Types[kind]
	return cmp.Or(widths[d.style][code], widths["long"][code])
}

func (d *displayNames) name(kind, code string) string {
	if name := d.known(kind, code); name != "" || d.fallback == "none" {
		return name
	}
	return code
}

func (d *displayNames) language(t langtag.Tag) string {
	name := d.name("language", t.Language)
	for _, subtag := range []*string{&t.Script, &t.Region} {
		if dialect := d.known("language", t.Language+"-"+*subtag); dialect != "" && d.languageDisplay == "dialect" {
			name, *subtag = dialect, ""
			break
		}
	}
	var details []string
	if t.Script != "" {
		details = append(details, d.name("script", t.Script))
	}
	if t.Region != "" {
		details = append(details, d.name("region", t.Region))
	}
	for _, variant := range t.Variants {
		details = append(details, d.name("variant", strings.ToUpper(variant)))
	}
	switch punctuation := d.locale.data.Names(); {
	case name == "" || slices.Contains(details, ""):
		return ""
	case details != nil:
		nested := strings.NewReplacer("(", "[", ")", "]", "（", "［", "）", "］").Replace(strings.Join(details, punctuation.Separator))
		return name + punctuation.Open + nested + punctuation.Close
	}
	return name
}
