package builtin

import (
	"cmp"
	"slices"
	"strings"
	"unicode/utf8"
)

// maxClassDepth bounds the recursion over nested classes.
const maxClassDepth = 100

// lowerClassSets rewrites a pattern for the v flag as one for the u flag. Unions
// become alternatives, and the other operations become lookaheads. Those
// operations are refused on sets that hold strings.
func lowerClassSets(pattern string) (lowered string, ok bool) {
	p := setParser{rest: pattern}
	var out strings.Builder
	for p.rest != "" && !p.failed {
		if p.accept("[") {
			out.WriteString(p.class(0))
		} else {
			out.WriteString(p.character())
		}
	}
	return out.String(), !p.failed
}

type setParser struct {
	rest   string
	failed bool
	words  int // how many strings that are not one character it has read
}

func (p *setParser) accept(prefix string) (found bool) {
	p.rest, found = strings.CutPrefix(p.rest, prefix)
	return found
}

// class reads from after "[" through its "]", and returns one atom.
func (p *setParser) class(depth int) string {
	negated, words := p.accept("^"), p.words
	var members strings.Builder // what an ordinary class can hold
	var choices []string        // what it cannot
	var conditions strings.Builder
	for !p.accept("]") {
		if p.failed = p.failed || p.rest == "" || depth > maxClassDepth; p.failed {
			return ""
		}
		switch {
		case p.accept("--"):
			conditions.WriteString("(?!" + p.atom(depth) + ")")
		case p.accept("&&"):
			conditions.WriteString("(?=" + p.atom(depth) + ")")
		case conditions.Len() > 0:
			p.failed = true
		case p.atNested():
			choices = append(choices, p.atom(depth))
		default:
			members.WriteString(p.member())
			if !strings.HasPrefix(p.rest, "--") && p.accept("-") {
				members.WriteString("-" + p.member())
			}
		}
	}
	if len(choices) == 0 && conditions.Len() == 0 {
		if negated {
			return "[^" + members.String() + "]"
		}
		return "[" + members.String() + "]"
	}
	// A lookahead compares first characters, which is wrong for longer strings.
	p.failed = p.failed || p.words > words && (negated || conditions.Len() > 0)
	if members.Len() > 0 {
		choices = append(choices, "["+members.String()+"]")
	}
	set := conditions.String() + "(?:" + strings.Join(choices, "|") + ")"
	if negated {
		return "(?:(?!" + set + ")[^])"
	}
	return "(?:" + set + ")"
}

func (p *setParser) atNested() bool {
	return strings.HasPrefix(p.rest, "[") || strings.HasPrefix(p.rest, `\q{`)
}

// atom reads one operand of a set operation.
func (p *setParser) atom(depth int) string {
	if p.accept("[") {
		return p.class(depth + 1)
	}
	if !p.accept(`\q{`) {
		return "[" + p.member() + "]"
	}
	words := [][]string{nil}
	for !p.failed && !p.accept("}") {
		if p.accept("|") {
			words = append(words, nil)
		} else {
			words[len(words)-1] = append(words[len(words)-1], "["+p.member()+"]")
		}
	}
	slices.SortStableFunc(words, func(a, b []string) int { return cmp.Compare(len(b), len(a)) })
	choices := make([]string, len(words))
	for i, word := range words {
		choices[i] = strings.Join(word, "")
		if len(word) != 1 {
			p.words++
		}
	}
	return "(?:" + strings.Join(choices, "|") + ")"
}

// member reads one character or escape as an ordinary class spells it.
func (p *setParser) member() string {
	c := p.character()
	switch {
	case c == "" || len(c) == 1 && strings.Contains("()[]{}/-|", c):
		p.failed = true
	case c == "^":
		return `\^`
	case len(c) == 2 && c[0] == '\\' && strings.Contains("&!#%,:;<=>@`~", c[1:]):
		return c[1:]
	}
	return c
}

// character reads one character or one escape.
func (p *setParser) character() string {
	_, size := utf8.DecodeRuneInString(p.rest)
	if len(p.rest) > 1 && p.rest[0] == '\\' {
		_, size = utf8.DecodeRuneInString(p.rest[1:])
		size++
		switch letter := p.rest[1]; {
		case strings.IndexByte("pPu", letter) >= 0 && strings.HasPrefix(p.rest[2:], "{"):
			if size = strings.IndexByte(p.rest, '}') + 1; size == 0 {
				p.failed = true
			}
		case letter == 'u':
			size += 4
		case letter == 'x':
			size += 2
		case letter == 'c':
			size++
		}
	}
	size = min(size, len(p.rest))
	c := p.rest[:size]
	p.rest = p.rest[size:]
	return c
}
