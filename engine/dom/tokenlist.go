package dom

import (
	"slices"
	"strings"

	"github.com/hesod/hesod/engine/wrapped"
)

// TokenList is an attribute seen as an ordered set of words, as classList sees class.
type TokenList struct {
	wrapped.Value
	Element *Node
	Attr    string
	// Supported lists the words that have a meaning; nil if the attribute defines none.
	Supported []string

	source string
	tokens []string
}

// Tokens lists the words, each once. The caller must not change the result.
func (l *TokenList) Tokens() []string {
	if value := l.Element.Attr(l.Attr); value != l.source {
		l.source, l.tokens = value, distinct(Tokens(value))
	}
	return l.tokens
}

// distinct drops all but the first of equal words, in place.
func distinct(words []string) []string {
	const fewEnoughToScan = 32
	kept := words[:0]
	if len(words) <= fewEnoughToScan {
		for _, word := range words {
			if !slices.Contains(kept, word) {
				kept = append(kept, word)
			}
		}
		return kept
	}
	seen := make(map[string]bool, len(words))
	for _, word := range words {
		if !seen[word] {
			seen[word], kept = true, append(kept, word)
		}
	}
	return kept
}

// Contains reports whether the word is there.
func (l *TokenList) Contains(token string) bool { return slices.Contains(l.Tokens(), token) }

// Add appends the words that are missing.
func (l *TokenList) Add(tokens ...string) error {
	if err := checkTokens(tokens...); err != nil {
		return err
	}
	if len(tokens) == 1 && !l.Contains(tokens[0]) {
		l.update(append(l.Tokens(), tokens[0]))
	} else {
		l.update(distinct(slices.Concat(l.Tokens(), tokens)))
	}
	return nil
}

// Remove removes words.
func (l *TokenList) Remove(tokens ...string) error {
	if err := checkTokens(tokens...); err != nil {
		return err
	}
	l.update(slices.DeleteFunc(slices.Clone(l.Tokens()), func(t string) bool { return slices.Contains(tokens, t) }))
	return nil
}

// Set adds or removes a word, and leaves the attribute alone if it already agrees.
func (l *TokenList) Set(token string, present bool) error {
	switch {
	case l.Contains(token) == present:
		return checkTokens(token)
	case present:
		return l.Add(token)
	}
	return l.Remove(token)
}

// Replace puts one word in the place of another, and reports whether that was there.
func (l *TokenList) Replace(old, replacement string) (bool, error) {
	if replacement == "" {
		return false, checkTokens(replacement)
	}
	if err := checkTokens(old, replacement); err != nil || !l.Contains(old) {
		return false, err
	}
	tokens := slices.Clone(l.Tokens())
	tokens[slices.Index(tokens, old)] = replacement
	l.update(distinct(tokens))
	return true, nil
}

func (l *TokenList) update(tokens []string) {
	if len(tokens) > 0 || l.Element.HasAttr(l.Attr) {
		l.tokens = tokens
		l.source = strings.Join(l.tokens, " ")
		l.Element.SetAttr(l.Attr, l.source)
	}
}

func checkTokens(tokens ...string) error {
	for _, token := range tokens {
		if token == "" {
			return Throw("SyntaxError", "The token provided must not be empty.")
		}
		if strings.ContainsFunc(token, IsSpace) {
			return Throw("InvalidCharacterError", "The token provided ('%s') contains HTML space characters, which are not valid in tokens.", token)
		}
	}
	return nil
}
