package native

import (
	"reflect"
	"sync"
	"unsafe"

	"github.com/dlclark/regexp2/v2"
	"github.com/dop251/goja"
)

// patternLayout is how goja keeps a regular expression, and with it the last input that it matched.
type patternLayout struct {
	methods                           unsafe.Pointer
	pattern, wrapper, input           field[unsafe.Pointer]
	standard, global, sticky, unicode field[bool]
	standardPrototype                 field[unsafe.Pointer]
	matcher                           field[*regexp2.Regexp]

	inputType reflect.Type
	text      field[goja.String]
	runes     field[[]rune]
	offsets   field[[]int]
}

var patterns = sync.OnceValue(func() *patternLayout {
	sample := Must(goja.New().RunString("/a/")).(*goja.Object)
	l := &patternLayout{methods: insides().selfOf(sample).methods, standard: fieldOf[bool](structOf(sample), "standard")}
	l.standardPrototype, _ = pointerOf(reflect.TypeFor[goja.Runtime](), "global", "stdRegexpProto")
	var pattern, wrapper reflect.Type
	l.pattern, pattern = pointerOf(structOf(sample), "pattern")
	l.global, l.sticky, l.unicode = fieldOf[bool](pattern, "global"), fieldOf[bool](pattern, "sticky"), fieldOf[bool](pattern, "unicode")
	l.wrapper, wrapper = pointerOf(pattern, "regexp2Wrapper")
	l.matcher = fieldOf[*regexp2.Regexp](wrapper, "rx")
	l.input, l.inputType = pointerOf(wrapper, "cache")
	l.text = fieldOf[goja.String](l.inputType, "target")
	l.runes, l.offsets = fieldOf[[]rune](l.inputType, "runes"), fieldOf[[]int](l.inputType, "posMap")
	return l
})

// Pattern is the compiled part of a regular expression.
type Pattern struct {
	Matcher                 *regexp2.Regexp
	Global, Sticky, Unicode bool
	// Standard says that script has changed nothing, so that the built-ins match without calling exec.
	Standard bool
	input    *unsafe.Pointer
}

// Decoded is an input as a matcher reads it. With the flag u, a surrogate pair is one
// rune, and Offsets has the place of each rune and of the end. Without it, Offsets is nil.
type Decoded struct {
	Runes   []rune
	Offsets []int
}

// PatternOf gives the pattern of a value, if that is a regular expression.
func PatternOf(value goja.Value) (Pattern, bool) {
	l := patterns()
	object, isObject := value.(*goja.Object)
	if !isObject || insides().selfOf(object).methods != l.methods {
		return Pattern{}, false
	}
	self, vm := insides().selfOf(object).data, RuntimeOf(object)
	pattern := *l.pattern.in(self)
	wrapper := *l.wrapper.in(pattern)
	standard := *l.standard.in(self) && object.Prototype() != nil && insides().selfOf(object.Prototype()).data == *l.standardPrototype.in(unsafe.Pointer(vm))
	return Pattern{*l.matcher.in(wrapper), *l.global.in(pattern), *l.sticky.in(pattern), *l.unicode.in(pattern), standard, l.input.in(wrapper)}, true
}

// Recall gives what goja has decoded of a text, if that is the last that the pattern matched.
func (p Pattern) Recall(text goja.String) (Decoded, bool) {
	l := patterns()
	if p.input == nil || *p.input == nil || !(quicklyCompared{text}).SameAs(*l.text.in(*p.input)) {
		return Decoded{}, false
	}
	return Decoded{*l.runes.in(*p.input), *l.offsets.in(*p.input)}, true
}

// Remind saves goja from decoding a text, if that is the next that the pattern is given.
func (p Pattern) Remind(text goja.String, decoded Decoded) {
	l := patterns()
	if *p.input == nil {
		*p.input = reflect.New(l.inputType).UnsafePointer()
	}
	*l.text.in(*p.input), *l.runes.in(*p.input), *l.offsets.in(*p.input) = quicklyCompared{text}, decoded.Runes, decoded.Offsets
}

// embeddedString lets a struct embed goja.String without a field that hides its method of that name.
type embeddedString = goja.String

// quicklyCompared is a string that knows itself at once. One of goja's that is not ASCII reads every unit.
type quicklyCompared struct{ embeddedString }

func (s quicklyCompared) SameAs(other goja.Value) bool {
	if wrapped, is := other.(quicklyCompared); is {
		other = wrapped.embeddedString
	}
	return UnitsOf(s.embeddedString) == UnitsOf(other.(goja.String))
}
