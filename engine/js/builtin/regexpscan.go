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
	never := func(native.Pattern) bool { return false }
	b.scanWith(prototype.Get("exec"), func(p native.Pattern) bool { return p.Sticky })
	b.scanWith(prototype.Get("test"), func(p native.Pattern) bool { return p.Sticky && p.Standard })
	b.scanWith(prototype.GetSymbol(goja.SymMatch), never)
	b.scanWith(prototype.GetSymbol(goja.SymSearch), never)
}

// scanWith has a built-in use decoded inputs. triesOnce says whether it does nothing but try a pattern at lastIndex.
func (b *Builtins) scanWith(builtIn goja.Value, triesOnce func(native.Pattern) bool) {
	body := native.Body(builtIn)
	original := *body
	*body = func(call goja.FunctionCall) goja.Value {
		text, isText := call.Argument(0).(goja.String)
		if !isText || text.Length() < longInput {
			return original(call)
		}
		pattern, isPattern := native.PatternOf(call.This)
		if !isPattern {
			return original(call)
		}
		s, decoded := b.subjects.of(text, pattern)
		if pattern.Remind(text, decoded); !triesOnce(pattern) {
			return original(call)
		}
		expression := call.This.(*goja.Object)
		lastIndex := expression.Get("lastIndex")
		if !goja.IsNumber(lastIndex) || lastIndex.ToInteger() > int64(text.Length()) {
			return original(call)
		}
		at := runeAt(decoded, int(max(lastIndex.ToInteger(), 0)))
		if g := s.gaps[pattern.Matcher]; g.length == len(decoded.Runes) && g.from <= at && at < g.to {
			// Past the end, a pattern misses at once. If lastIndex is read-only, the built-in throws too.
			_ = expression.Set("lastIndex", text.Length()+1)
			return original(call)
		}
		result := original(call)
		if !result.ToBoolean() {
			s.noteGap(pattern.Matcher, decoded.Runes, at)
		}
		return result
	}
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
