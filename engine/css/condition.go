package css

// truth has a third value, since the negation of what is not understood must not be true.
type truth uint8

const (
	no truth = iota
	unknown
	yes
)

func truthOf(holds bool) truth {
	if holds {
		return yes
	}
	return no
}

func (t truth) not() truth { return yes - t }

// leafTest judges what is in parentheses and is no condition itself; function is the name before them, if any.
type leafTest func(function, content string) truth

// condition judges the "not", "and" and "or" that @media and @supports share. It fails on a syntax error.
func condition(text string, leaf leafTest, depth int) (truth, bool) {
	s := Scanner{Text: text}
	if s.eatKeyword("not") {
		t, ok := s.operand(leaf, depth)
		return t.not(), ok && s.AtEnd()
	}
	result, ok := s.operand(leaf, depth)
	for joiner := ""; ok && !s.AtEnd(); {
		word := s.Keyword()
		if word != "and" && word != "or" || joiner != "" && word != joiner || s.Peek() == '(' {
			return no, false
		}
		joiner = word
		var next truth
		if next, ok = s.operand(leaf, depth); word == "and" {
			result = min(result, next)
		} else {
			result = max(result, next)
		}
	}
	return result, ok
}

func (s *Scanner) operand(leaf leafTest, depth int) (truth, bool) {
	function := s.Keyword()
	if s.Peek() != '(' || depth > MaxNesting {
		return no, false
	}
	content := s.Block()
	if function == "" {
		if t, ok := condition(content, leaf, depth+1); ok {
			return t, true
		}
	}
	return leaf(function, content), true
}

// Supports judges a condition as CSS.supports does, except that selector() is
// false: see [SupportsWith].
func Supports(text string) bool { return SupportsWith(text, func(string) bool { return false }) }

// SupportsWith is Supports for a caller that can tell whether a selector is valid.
func SupportsWith(text string, validSelector func(string) bool) bool {
	t, ok := condition("("+text+")", func(function, content string) truth {
		if function != "" {
			return truthOf(function == "selector" && validSelector(content))
		}
		s := Scanner{Text: content}
		s.SkipSpace()
		item, _ := s.declaration()
		_, valid := item.Declaration()
		return truthOf(valid && s.Done())
	}, 0)
	return ok && t == yes
}
