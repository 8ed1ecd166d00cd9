package builtin

import (
	"fmt"
	"slices"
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
	var last subject // a global search asks about one input many times
	return native.Function(b.vm, "", 2, func(call goja.FunctionCall) goja.Value {
		if input := call.Argument(0).(goja.String); last.text == nil || !last.text.SameAs(input) {
			last = decode(input, unicode)
		}
		start, _ := slices.BinarySearch(last.offsets, int(call.Argument(1).ToInteger()))
		match, err := pattern.FindRunesMatchStartingAt(last.runes, start)
		if err != nil || match == nil {
			return b.vm.NewArray()
		}
		var spans []any
		for _, group := range match.Groups() {
			from, to := -1, -1
			if len(group.Captures) > 0 {
				from, to = last.offsets[group.RuneIndex], last.offsets[group.RuneIndex+group.RuneLength]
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

// subject is an input as regexp2 reads it, with the UTF-16 offset of each rune and of its end.
type subject struct {
	text    goja.String
	runes   []rune
	offsets []int
}

func decode(text goja.String, unicode bool) subject {
	s := subject{text: text}
	for i := 0; i < text.Length(); i++ {
		r := rune(text.CharAt(i))
		s.offsets = append(s.offsets, i)
		if unicode && i+1 < text.Length() {
			if pair := utf16.DecodeRune(r, rune(text.CharAt(i+1))); pair > 0xFFFF {
				r = pair
				i++
			}
		}
		s.runes = append(s.runes, r)
	}
	s.offsets = append(s.offsets, text.Length())
	return s
}
