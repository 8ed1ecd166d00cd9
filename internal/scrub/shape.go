package scrub

import (
	"crypto/rand"
	"encoding/base64"
	mathrand "math/rand/v2"
	"strings"
	"unicode"
	"unicode/utf16"

	"github.com/hesod/hesod/internal/lazy"
)

const (
	// symbols satisfy password rules, end no sentence, and need no escape in a URL, JSON or HTML.
	symbols = "@*"
	// mostDraws bounds the search for a stand-in that meets some condition.
	mostDraws = 32
)

var (
	uuid = lazy.Regexp(`^\w{8}-\w{4}-[1-8]\w{3}-[89abAB]\w{3}-\w{12}$`)
	// structure is what a page needs in order to take a value apart.
	structure = lazy.Regexp(`"[A-Za-z_]{1,24}":(?:true|false|null)?|(?:^|[&?#])[A-Za-z_]{1,16}=\b`)
)

// newRandom gives a generator that nothing but the system's randomness decides.
func newRandom() *mathrand.Rand {
	var seed [32]byte
	_, _ = rand.Read(seed[:]) // it never fails
	return mathrand.New(mathrand.NewChaCha8(seed))
}

// redraw replaces each character by a random one of its alphabet, and keeps one that has none. The result is
// ASCII, as long as the value is in UTF-16, so that it is spelled the same in any charset and fits the same field.
func redraw(value string, alphabetOf func(r rune) string) string {
	random, drawn := newRandom(), []byte(value)
	for tries := 0; tries < mostDraws && string(drawn) == value; tries++ {
		drawn = drawn[:0]
		for _, r := range value {
			alphabet := alphabetOf(r)
			if alphabet == digits && (len(drawn) == 0 || !isAlnum(drawn[len(drawn)-1])) {
				alphabet = digits[1:] // it may be read as a number
			}
			if alphabet == "" {
				alphabet = string(r)
			}
			for range utf16.RuneLen(r) {
				drawn = append(drawn, alphabet[random.IntN(len(alphabet))])
			}
		}
	}
	return string(drawn)
}

func classOf(r rune) string {
	switch {
	case unicode.IsUpper(r):
		return uppers
	case unicode.IsDigit(r):
		return digits
	case isContent(r):
		return lowers
	}
	return ""
}

// Shape draws a stand-in for a password: letters for letters, digits for digits and symbols for symbols.
func Shape(password string) string {
	separators := "-_. "
	if !strings.ContainsFunc(password, isContent) {
		separators = ""
	} else if email().MatchString(password) {
		separators += "@"
	}
	return redraw(password, func(r rune) string {
		if class := classOf(r); class != "" || strings.ContainsRune(separators, r) {
			return class
		}
		return symbols
	})
}

// Fit is Shape for a field with rules. If chance does not meet them, it redraws
// one character at a time, so that only what the rules dictate stays.
func Fit(password string, fits func(string) bool) string {
	if standIn := Shape(password); fits(standIn) {
		return standIn
	}
	random, fitted := newRandom(), []rune(password)
	for i, original := range fitted {
		alphabet := []rune(classOf(original))
		if len(alphabet) == 0 {
			alphabet = []rune(symbols + "!#$^()-_.,:~")
		}
		random.Shuffle(len(alphabet), func(a, b int) { alphabet[a], alphabet[b] = alphabet[b], alphabet[a] })
		// Its own character comes last, or a narrow rule would keep it more often than chance.
		for _, fitted[i] = range append(alphabet, original) {
			if fits(string(fitted)) {
				break
			}
		}
	}
	return string(fitted)
}

// shapeToken draws a stand-in that a page can still take apart: it keeps punctuation, keys, and the alphabet.
func shapeToken(token string) string {
	if text, ok := decodeText(token); ok {
		encoding := base64.RawURLEncoding
		if strings.HasSuffix(token, "=") {
			encoding = base64.StdEncoding
		}
		return encoding.EncodeToString([]byte(shapeToken(text)))
	}
	if hexadecimal().MatchString(token) && strings.Trim(token, digits+"-") != "" {
		drawn := redraw(token, func(r rune) string {
			if r == '-' {
				return ""
			}
			return digits + "abcdef"
		})
		if uuid().MatchString(token) {
			drawn = drawn[:14] + token[14:15] + drawn[15:19] + "a" + drawn[20:] // its version and variant
		}
		if strings.ToUpper(token) == token {
			return strings.ToUpper(drawn)
		}
		return drawn
	}
	var standIn strings.Builder
	at := 0
	for _, kept := range structure().FindAllStringIndex(token, -1) {
		standIn.WriteString(redraw(token[at:kept[0]], classOf) + token[kept[0]:kept[1]])
		at = kept[1]
	}
	return standIn.String() + redraw(token[at:], classOf)
}
