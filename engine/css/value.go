package css

import (
	"math"
	"strconv"
	"strings"

	"github.com/tdewolff/parse/v2"

	"github.com/hesod/hesod/engine/dom"
)

// clean drops comments and leaves one space between a value's tokens.
func clean(value string) string {
	value = dom.TrimSpace(value)
	if !strings.ContainsAny(value, "*\n\t\r\f") && !strings.Contains(value, "  ") {
		return value
	}
	var out strings.Builder
	for s := (Scanner{Text: value}); !s.Done(); {
		start := s.Pos
		if s.SkipSpace(); s.Pos > start {
			out.WriteByte(' ')
			continue
		}
		s.skipPiece()
		out.WriteString(value[start:s.Pos])
	}
	return dom.TrimSpace(out.String())
}

// skipPiece reads a string, a bare URL, an escape or else one byte.
func (s *Scanner) skipPiece() {
	switch c := s.Peek(); {
	case c == '"' || c == '\'':
		s.skipString()
	case c == '\\':
		s.escape()
	case c != '(' || !s.skipBareURL():
		s.Pos++
	}
}

// Words cuts a value at the spaces that are outside brackets and strings.
func Words(value string) []string {
	var words []string
	for s := (Scanner{Text: value}); !s.AtEnd(); {
		start := s.Pos
		for !s.Done() && !isSpace(s.Peek()) {
			if s.Peek() == '(' {
				s.Block()
			} else {
				s.skipPiece()
			}
		}
		words = append(words, value[start:s.Pos])
	}
	return words
}

// Dimension splits a value such as "1.5em" into its number and its unit, which may be "" or "%".
func Dimension(value string) (number float64, unit string, ok bool) {
	digits, letters := parse.Dimension([]byte(value))
	if digits == 0 || digits+letters != len(value) {
		return 0, "", false
	}
	number, err := strconv.ParseFloat(value[:digits], 64)
	return number, dom.Lower(value[digits:]), err == nil
}

// FormatNumber writes a number as computed values have it.
func FormatNumber(number float64) string {
	return strconv.FormatFloat(math.Round(number*1e4)/1e4, 'f', -1, 64)
}

// Pixels converts a length, or a calc() of lengths, given the sizes of an em and a rem.
func Pixels(value string, em, rem float64) (float64, bool) {
	if number, unit, ok := Dimension(value); ok && unit == "" {
		return 0, number == 0
	}
	c := calculation{em: em, rem: rem}
	s := Scanner{Text: value}
	pixels := c.factor(&s, 0)
	return pixels, s.AtEnd() && !math.IsNaN(pixels) && !math.IsInf(pixels, 0)
}

// calculation evaluates arithmetic on lengths; what it cannot is NaN.
type calculation struct{ em, rem float64 }

func (c calculation) sum(text string, depth int) float64 {
	s := Scanner{Text: text}
	total, term := 0.0, c.factor(&s, depth)
	for !s.AtEnd() {
		switch {
		case s.Eat("*"):
			term = float64(term * c.factor(&s, depth)) // the conversion forbids fusing, which rounds differently
		case s.Eat("/"):
			term /= c.factor(&s, depth)
		case s.Eat("+"):
			total, term = total+term, c.factor(&s, depth)
		case s.Eat("-"):
			total, term = total+term, -c.factor(&s, depth)
		default:
			return math.NaN()
		}
	}
	return total + term
}

func (c calculation) factor(s *Scanner, depth int) float64 {
	if function := s.Keyword(); s.Peek() == '(' && depth < MaxNesting && (function == "" || function == "calc") {
		return c.sum(s.Block(), depth+1)
	} else if function != "" {
		return math.NaN()
	}
	start := s.Pos
	for s.Eat("+"); isName(s.Peek()) || s.Peek() == '.'; {
		s.Pos++
	}
	number, unit, ok := Dimension(s.Text[start:s.Pos])
	if !ok {
		return math.NaN()
	}
	return float64(number * c.pixelsPer(unit))
}

func (c calculation) pixelsPer(unit string) float64 {
	switch unit {
	case "", "px":
		return 1
	case "em":
		return c.em
	case "rem":
		return c.rem
	case "ex", "ch":
		return c.em / 2
	case "vw", "dvw", "svw", "lvw", "vmax":
		return ViewportWidth / 100.0
	case "vh", "dvh", "svh", "lvh", "vmin":
		return ViewportHeight / 100.0
	case "in":
		return 96
	case "cm":
		return 96 / 2.54
	case "mm":
		return 96 / 25.4
	case "pt":
		return 96.0 / 72
	case "pc":
		return 16
	}
	return math.NaN()
}

// HasVariables reports whether a value cannot be read before its var() are replaced.
func HasVariables(value string) bool {
	return strings.Contains(value, "(") && strings.Contains(dom.Lower(value), "var(")
}

// maxSubstituted stops variables that double each other from filling memory.
const maxSubstituted = 64 << 10

// Substitute replaces each var() by what lookup gives or by its fallback, and fails if one has neither.
func Substitute(value string, lookup func(name string) (string, bool)) (string, bool) {
	return substitute(value, lookup, 0)
}

func substitute(value string, lookup func(name string) (string, bool), depth int) (string, bool) {
	if !HasVariables(value) {
		return value, true
	}
	var out strings.Builder
	for s := (Scanner{Text: value}); !s.Done(); {
		start := s.Pos
		if word := s.Ident(); !strings.EqualFold(word, "var") || s.Peek() != '(' {
			if word == "" {
				s.skipPiece()
			}
			out.WriteString(value[start:s.Pos])
			continue
		}
		name, fallback, hasFallback := strings.Cut(s.Block(), ",")
		replacement, ok := lookup(dom.TrimSpace(name))
		if !ok && hasFallback && depth < MaxNesting {
			replacement, ok = substitute(dom.TrimSpace(fallback), lookup, depth+1)
		}
		if !ok || out.Len()+len(replacement) > maxSubstituted {
			return "", false
		}
		out.WriteString(replacement)
	}
	return dom.TrimSpace(out.String()), true
}
