package scrub

import (
	"strings"

	"github.com/hesod/hesod/internal/lazy"
)

// reach is where a value is taken to be the secret.
type reach int

const (
	besideName reach = iota
	asWord
	anywhere
)

var (
	hexadecimal = lazy.Regexp(`^(?:[\da-f-]{8,}|[\dA-F-]{8,})$`)
	plainWord   = lazy.Regexp(`^(?:[A-Z]?[a-z]+|[A-Z]+)$`)
	snakeCase   = lazy.Regexp(`^(?:[^A-Z]*_[^A-Z]*|[^a-z]*_[^a-z]*)$`)
	address     = lazy.Regexp(`^(?:https?:/)?/(?:/|[a-z-]{2,}[/?])`)
	email       = lazy.Regexp(`^[\w.-]+@[\w.-]+\.[a-z]+$`)
)

// opaque reports whether a value looks drawn at random, unlike a word or an identifier.
func opaque(value string) bool {
	if len(value) < shortestRun || strings.Contains(value, " ") {
		return false
	}
	var caseChanges, digitChanges int
	for i := 1; i < len(value); i++ {
		switch a, b := value[i-1], value[i]; {
		case isAlnum(a) && isAlnum(b) && isDigit(a) != isDigit(b):
			digitChanges++
		case isLetter(a) && !isUpper(a) && isUpper(b):
			caseChanges++
		}
	}
	return 4*(caseChanges+digitChanges) >= len(value) || digitChanges >= 3 || isJumbled(value) ||
		hexadecimal().MatchString(value) && strings.Count(value, "-")*6 < len(value)
}

// isJumbled reports whether a long run of base64 has plenty of both cases, and little that could be words.
func isJumbled(value string) bool {
	var upper, lower, inWords, run int
	for i := range len(value) {
		switch c := value[i]; {
		case radix64.values[c] == 0:
			return false
		case isUpper(c):
			upper, run = upper+1, 0
		case !isLetter(c):
			run = 0
		default:
			if lower, run = lower+1, run+1; run >= 3 {
				inWords++
			}
		}
	}
	return len(value) >= 20 && 6*min(upper, lower) >= len(value) && 4*inWords < len(value)
}

// reachOf judges how likely a value is to occur by chance.
func reachOf(value string, kind Kind) reach {
	hasDigit, length := strings.ContainsAny(value, digits), len(value)
	switch {
	case strings.Trim(value, digits) == "":
		if length < 6 || length < 16 && isRoundNumber(value) {
			return besideName
		}
		if length < 16 {
			return asWord
		}
	case kind == Incidental && address().MatchString(value):
		return besideName
	case opaque(value):
	case kind == Incidental && strings.ContainsAny(value, "/ "):
		return besideName
	case plainWord().MatchString(value) && length < 13, length < 6:
		return besideName
	case length < 8 || kind == Incidental && length < 12:
		if hasDigit || kind != Incidental {
			return asWord
		}
		return besideName
	}
	return anywhere
}

// LooksSecret reports whether a text is more like a password than like words, an address or a small number.
func LooksSecret(text string) bool {
	return reachOf(text, Password) != besideName && !strings.Contains(text, " ") && !strings.Contains(text, "://") && !email().MatchString(text)
}

// isRoundNumber reports whether scripts and styles are apt to hold these digits, as 100000 or #123456.
func isRoundNumber(number string) bool {
	return strings.Contains("01234567890 9876543210", number) || strings.HasSuffix(number, "000") || strings.Trim(number, number[:1]) == ""
}
