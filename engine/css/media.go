package css

import (
	"slices"
	"strings"

	"github.com/hesod/hesod/engine/dom"
)

// The one screen that pages are shown on, in pixels.
const (
	ViewportWidth   = 1280
	ViewportHeight  = 720
	DefaultFontSize = 16
)

// MatchMedia reports whether a media query list holds on a light desktop
// screen with a mouse. An empty list does.
func MatchMedia(query string) bool {
	s := Scanner{Text: query}
	return s.AtEnd() || slices.ContainsFunc(Split(query), func(one string) bool { return mediaQuery(one) == yes })
}

func mediaQuery(query string) truth {
	if t, ok := condition(query, mediaFeature, 0); ok {
		return t
	}
	s := Scanner{Text: query}
	negated := !s.eatKeyword("only") && s.eatKeyword("not")
	medium := s.Keyword()
	if medium == "" || dom.HasToken("and or not only layer", medium) {
		return no
	}
	result := truthOf(medium == "all" || medium == "screen")
	if !s.AtEnd() {
		joined := s.eatKeyword("and") && s.Peek() != '('
		t, ok := condition(s.Rest(), mediaFeature, 0)
		if !joined || !ok {
			return no
		}
		result = min(result, t)
	}
	if negated {
		return result.not()
	}
	return result
}

func mediaFeature(function, content string) truth {
	content = dom.Lower(clean(content))
	switch {
	case function != "":
		return unknown
	case strings.ContainsAny(content, "<=>"):
		return mediaRange(content)
	}
	name, value, hasValue := strings.Cut(content, ":")
	name, value = dom.TrimSpace(name), dom.TrimSpace(value)
	if actual := discreteFeature(name); actual != "" {
		return truthOf(value == actual || !hasValue && actual != "none" && actual != "no-preference")
	}
	if !hasValue {
		return compareFeature(name, ">", "0")
	}
	for _, bound := range [][2]string{{"min-", ">="}, {"max-", "<="}} {
		if vendor, feature, found := strings.Cut(name, bound[0]); found {
			return compareFeature(vendor+feature, bound[1], value)
		}
	}
	return compareFeature(name, "=", value)
}

// mediaRange judges "width >= 1px", "1px <= width" and "1px < width < 2px".
func mediaRange(content string) truth {
	isOperator := func(r rune) bool { return r == '<' || r == '=' || r == '>' }
	terms := strings.FieldsFunc(content, isOperator)
	operators := strings.FieldsFunc(content, func(r rune) bool { return !isOperator(r) })
	if len(terms) != len(operators)+1 || len(terms) > 3 {
		return unknown
	}
	result := yes
	for i, operator := range operators {
		left, right := dom.TrimSpace(terms[i]), dom.TrimSpace(terms[i+1])
		t := compareFeature(left, operator, right)
		if t == unknown {
			t = compareFeature(right, strings.NewReplacer("<", ">", ">", "<").Replace(operator), left)
		}
		result = min(result, t)
	}
	return result
}

func compareFeature(name, operator, value string) truth {
	var actual float64
	parse := parseRatio
	switch name {
	case "width", "device-width":
		actual, parse = ViewportWidth, parseMediaLength
	case "height", "device-height":
		actual, parse = ViewportHeight, parseMediaLength
	case "aspect-ratio", "device-aspect-ratio":
		actual = float64(ViewportWidth) / ViewportHeight
	case "resolution":
		actual, parse = 1, parseResolution
	case "-webkit-device-pixel-ratio", "-webkit-transform-3d":
		actual = 1
	case "color":
		actual = 8
	case "monochrome", "color-index", "grid":
	default:
		return unknown
	}
	wanted, ok := parse(value)
	if !ok || !dom.HasToken("< <= = >= >", operator) {
		return unknown
	}
	return truthOf(actual < wanted && operator[0] == '<' || actual > wanted && operator[0] == '>' ||
		actual == wanted && strings.HasSuffix(operator, "="))
}

func parseMediaLength(value string) (float64, bool) {
	return Pixels(value, DefaultFontSize, DefaultFontSize)
}

func parseRatio(value string) (float64, bool) {
	top, bottom, isRatio := strings.Cut(value, "/")
	if !isRatio {
		bottom = "1"
	}
	a, aUnit, aOK := Dimension(dom.TrimSpace(top))
	b, bUnit, bOK := Dimension(dom.TrimSpace(bottom))
	return a / b, aOK && bOK && aUnit+bUnit == ""
}

func parseResolution(value string) (float64, bool) {
	number, unit, ok := Dimension(value)
	switch unit {
	case "dpi":
		return number / 96, ok
	case "dpcm":
		return number * 2.54 / 96, ok
	}
	return number, ok && (unit == "dppx" || unit == "x" || number == 0)
}

func discreteFeature(name string) string {
	switch name {
	case "orientation":
		return "landscape"
	case "prefers-color-scheme":
		return "light"
	case "prefers-reduced-motion", "prefers-contrast", "prefers-reduced-transparency":
		return "no-preference"
	case "forced-colors":
		return "none"
	case "hover", "any-hover":
		return "hover"
	case "pointer", "any-pointer":
		return "fine"
	case "display-mode":
		return "browser"
	case "scripting":
		return "enabled"
	case "update":
		return "fast"
	case "color-gamut":
		return "srgb"
	case "dynamic-range":
		return "standard"
	case "overflow-block", "overflow-inline":
		return "scroll"
	}
	return ""
}
