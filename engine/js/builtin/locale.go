package builtin

import (
	_ "embed"

	"github.com/dop251/goja"
)

//go:embed locale.js
var localeSource string

var localeProgram = lazyProgram(localeSource)

// installLocaleStrings makes the toLocale methods answer in en-US and UTC,
// whatever locale and time zone they are asked for.
func (b *Builtins) installLocaleStrings() {
	var formats *goja.Object
	for _, m := range []struct{ class, method, format string }{
		{"Number", "toLocaleString", "number"},
		{"BigInt", "toLocaleString", "bigInt"},
		{"Date", "toLocaleString", "dateAndTime"},
		{"Date", "toLocaleDateString", "date"},
		{"Date", "toLocaleTimeString", "time"},
	} {
		b.method(prototypeOf(b.global(m.class)), m.method, 0, func(call goja.FunctionCall) goja.Value {
			if formats == nil {
				formats = b.load(localeProgram)
			}
			return invoke(formats.Get(m.format), goja.Undefined(), call.This, call.Argument(1))
		})
	}
}
