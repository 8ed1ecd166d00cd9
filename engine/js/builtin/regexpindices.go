package builtin

import (
	"fmt"
	"strings"
	"unicode/utf16"

	"github.com/dlclark/regexp2/v2"
	"github.com/dop251/goja"

	"github.com/hesod/hesod/engine/js/native"
)

// locator compiles a pattern and its flags with the engine that goja uses, which
// knows where groups matched although goja does not say. It returns a function of
// an input and the index of a match in it, whose result is [start, end, name] for
// each group, with a start of -1 for one that took no part.
func (b *Builtins) locator(call goja.FunctionCall) goja.Value {
	options, flags := regexp2.ECMAScript, call.Argument(1).String()
	for flag, option := range map[string]regexp2.RegexOptions{"i": regexp2.IgnoreCase, "m": regexp2.Multiline, "s": regexp2.Singleline, "u": regexp2.Unicode} {
		if strings.Contains(flags, flag) {
			options |= option
		}
	}
	unicode := options&regexp2.Unicode != 0
	pattern, err := regexp2.Compile(splitAstral(call.Argument(0).String(), unicode), options)
	if err != nil {
		b.throwSyntaxError("Invalid regular expression: " + err.Error())
	}
	return native.Function(b.vm, "", 2, func(call goja.FunctionCall) goja.Value {
		_, input := b.subjects.of(call.Argument(0).(goja.String), native.Pattern{Unicode: unicode})
		match, err := pattern.FindRunesMatchStartingAt(input.Runes, runeAt(input, max(int(call.Argument(1).ToInteger()), 0)))
		if err != nil || match == nil {
			return b.vm.NewArray()
		}
		var spans []any
		for _, group := range match.Groups() {
			from, to := -1, -1
			if len(group.Captures) > 0 {
				from, to = offsetOf(input, group.RuneIndex), offsetOf(input, group.RuneIndex+group.RuneLength)
			}
			spans = append(spans, b.vm.NewArray(from, to, group.Name))
		}
		return b.vm.NewArray(spans...)
	})
}

// splitAstral writes characters beyond the BMP as two code units, unless unicode is set.
func splitAstral(pattern string, unicode bool) string {
	var out strings.Builder
	for _, r := range pattern {
		if high, low := utf16.EncodeRune(r); r > 0xFFFF && !unicode {
			fmt.Fprintf(&out, `\u%04x\u%04x`, high, low)
		} else {
			out.WriteRune(r)
		}
	}
	return out.String()
}
