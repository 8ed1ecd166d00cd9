package builtin

import (
	"math"

	"github.com/dlclark/regexp2/v2"
	"github.com/dop251/goja"

	"github.com/hesod/hesod/engine/js/native"
)

// longInput is the length from which finding a decoded input costs less than decoding it.
const longInput = 512

// gap is a run of places where no match begins, in an input of a length. All count runes.
type gap struct{ length, from, to int }

// installScanning keeps a tokenizer's loop linear. For each match, goja decodes or compares
// the whole input, and for each miss of a sticky pattern it searches on to the next match.
func (b *Builtins) installScanning() {
	prototype := prototypeOf(b.global("RegExp"))
	b.scanWith(prototype.Get("exec"), func(p native.Pattern) use { return use{once: true, sticky: p.Sticky} })
	b.scanWith(prototype.Get("test"), func(p native.Pattern) use { return use{once: true, sticky: p.Sticky && p.Standard} })
	b.scanWith(prototype.GetSymbol(goja.SymMatch), func(p native.Pattern) use { return use{once: !p.Global} })
	b.scanWith(prototype.GetSymbol(goja.SymSearch), func(native.Pattern) use { return use{once: true} })
}

// use is what a built-in does with a pattern.
type use struct {
	// once says that it looks for one match, and sticky that it does nothing but try the pattern at lastIndex.
	once, sticky bool
}

// scanWith has a built-in use decoded inputs.
func (b *Builtins) scanWith(builtIn goja.Value, useOf func(native.Pattern) use) {
	body := native.Body(builtIn)
	original := *body
	*body = func(call goja.FunctionCall) goja.Value {
		text, isText := call.Argument(0).(goja.String)
		if !isText || text.Length() < longInput {
			return original(call)
		}
		pattern, isPattern := native.PatternOf(call.This)
		if !isPattern || !useOf(pattern).once {
			return original(call)
		}
		s, decoded := b.subjects.of(text, pattern)
		if pattern.Remind(text, decoded); !useOf(pattern).sticky {
			return original(call)
		}
		return s.trySticky(call, original, pattern.Matcher, decoded)
	}
}

// trySticky calls a built-in that tries a sticky pattern, and spares it the search where that is known to miss.
func (s *subject) trySticky(call goja.FunctionCall, try method, matcher *regexp2.Regexp, input native.Decoded) goja.Value {
	expression, length := call.This.(*goja.Object), offsetOf(input, len(input.Runes))
	lastIndex := expression.Get("lastIndex")
	if !goja.IsNumber(lastIndex) || lastIndex.ToInteger() > int64(length) {
		return try(call)
	}
	at := runeAt(input, int(max(lastIndex.ToInteger(), 0)))
	if g := s.gaps[matcher]; g.length == len(input.Runes) && g.from <= at && at < g.to {
		// Past the end, a pattern misses at once. If lastIndex is read-only, the built-in throws too.
		_ = expression.Set("lastIndex", length+1)
		return try(call)
	}
	result := try(call)
	if !result.ToBoolean() {
		s.noteGap(matcher, input.Runes, at)
	}
	return result
}

func (s *subject) noteGap(matcher *regexp2.Regexp, runes []rune, from int) {
	g := gap{len(runes), from, math.MaxInt}
	err := matcher.FindRunesMatches(runes, from, func(match regexp2.MatchView) bool {
		g.to, _, _ = match.GroupRange(0)
		return false
	})
	if s.gaps == nil {
		s.gaps = map[*regexp2.Regexp]gap{}
	}
	if err == nil {
		s.gaps[matcher] = g
	}
}
