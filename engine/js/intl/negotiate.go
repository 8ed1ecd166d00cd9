package intl

import (
	"strconv"

	"github.com/dop251/goja"

	"github.com/hesod/hesod/engine/js/intl/cldr"
	"github.com/hesod/hesod/engine/js/intl/langtag"
)

// requested reads a locales argument: ECMA-402's CanonicalizeLocaleList.
func (in *Intl) requested(locales goja.Value) (tags []langtag.Tag) {
	if goja.IsUndefined(locales) {
		return nil
	}
	if _, _, isLocale := slotOf[langtag.Tag](in, locales); isLocale || goja.IsString(locales) {
		return []langtag.Tag{in.parseTag(locales)}
	}
	list, seen := locales.ToObject(in.vm), map[string]bool{}
	for i := range lengthOf(list) {
		key := strconv.FormatInt(i, 10)
		if !in.script("has", list, in.vm.ToValue(key)).ToBoolean() {
			continue
		}
		if tag := in.parseTag(list.Get(key)); !seen[tag.String()] {
			seen[tag.String()] = true
			tags = append(tags, tag)
		}
	}
	return tags
}

func lengthOf(list *goja.Object) int64 {
	if length := list.Get("length"); length != nil {
		return length.ToInteger()
	}
	return 0
}

// parseTag reads a string or an Intl.Locale into a tag that the caller may change.
func (in *Intl) parseTag(value goja.Value) langtag.Tag {
	if _, isObject := value.(*goja.Object); !isObject && !goja.IsString(value) {
		panic(in.vm.NewTypeError("Language ID should be string or object."))
	}
	if _, locale, ok := slotOf[langtag.Tag](in, value); ok {
		return in.parseName(locale.String())
	}
	return in.parseName(text(value))
}

func (in *Intl) parseName(name string) langtag.Tag {
	tag, ok := langtag.Parse(name)
	if !ok {
		panic(in.rangeError("Invalid language tag: %s", name))
	}
	return tag
}

func (in *Intl) supportedLocalesOf(call goja.FunctionCall) any {
	tags, names := in.requested(call.Argument(0)), []string{}
	in.coercedOptions(call.Argument(1)).matcher()
	for _, tag := range tags {
		if _, _, ok := tag.Lookup(); ok {
			names = append(names, tag.String())
		}
	}
	return names
}

// negotiated is the locale that a request came to.
type negotiated struct {
	data  cldr.Locale
	tag   langtag.Tag       // with the keywords that have been honoured
	asked map[string]string // the keywords of the request
}

// negotiate takes the first of the tags for which there is data.
func negotiate(tags []langtag.Tag, o options) *negotiated {
	o.matcher()
	for _, tag := range tags {
		if name, data, ok := tag.Lookup(); ok {
			return &negotiated{data, o.in.parseName(name), tag.Keywords}
		}
	}
	return &negotiated{data: cldr.Default, tag: o.in.parseName(string(cldr.Default))}
}

// keyword settles one keyword of the -u- extension. An option overrides the
// request's tag. The result is empty if neither has a value that is supported.
func (n *negotiated) keyword(key, option string, supported func(string) bool) string {
	asked, present := n.asked[key]
	if present && asked == "" {
		asked = "true"
	}
	if option != "" && option != asked && supported(option) {
		return option
	}
	if !present || !supported(asked) {
		return ""
	}
	n.tag.SetKeyword(key, asked)
	return asked
}

func (n *negotiated) numberingSystem(o options) string {
	supported := func(name string) bool { return cldr.NumberingSystems()[name] != "" }
	if system := n.keyword("nu", o.code("numberingSystem", langtag.IsValue), supported); system != "" {
		return system
	}
	return "latn"
}
