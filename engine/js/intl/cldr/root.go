package cldr

import "strings"

// Aliases are the replacements of outdated subtags. A language's may have a script or a region.
func Aliases() (languages, regions map[string]string) {
	aliases := section[map[string]map[string]string](root, "aliases")
	return aliases["languages"], aliases["regions"]
}

// NumberingSystems has the ten digits of each system.
func NumberingSystems() map[string]string { return section[map[string]string](root, "digits") }

// Transliterate writes the ASCII digits in text in a numbering system.
func Transliterate(text, system string) string {
	if system == "latn" {
		return text
	}
	digits := []rune(NumberingSystems()[system])
	return strings.Map(func(r rune) rune {
		if '0' <= r && r <= '9' {
			return digits[r-'0']
		}
		return r
	}, text)
}

// CurrencyDigits is how many decimal places an amount of a currency has.
func CurrencyDigits(code string) int {
	if digits, ok := section[map[string]int](root, "currencyDigits")[code]; ok {
		return digits
	}
	return 2
}

// Values lists, in order, every "currency", "timeZone" or "unit".
func Values(key string) []string { return section[map[string][]string](root, "values")[key] }

// Region is the customs of a country. Days count from Monday as 1.
type Region struct {
	FirstDay              int
	Weekend               []int
	HourCycles, TimeZones []string
}

// Regions has the regions by their subtags.
func Regions() map[string]Region { return section[map[string]Region](root, "regions") }

// RightToLeft lists the scripts that are written that way.
func RightToLeft() []string { return section[[]string](root, "rightToLeft") }
