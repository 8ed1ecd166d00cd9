package css

import (
	"slices"
	"strings"

	"github.com/hesod/hesod/engine/dom"
)

// Sets reports whether declaring name gives property a value: it is the property or a shorthand for it.
func (d *Definition) Sets(name, property string) bool {
	return name == property || slices.Contains(d.Shorthands, name) ||
		name == "all" && !IsCustom(property) && property != "direction" && property != "unicode-bidi"
}

// Longhand picks a property's part from the value of a shorthand that sets
// it. A part that is left out, or is not understood, is "initial".
func Longhand(shorthand, value, property string) string {
	if shorthand == property || isWideKeyword(value) {
		return value
	}
	longhands := Define(shorthand).Longhands
	var part string
	switch {
	case len(longhands) == 1:
		part = value
	case isPositional(shorthand):
		part = positionalPart(Words(value), slices.Index(longhands, property))
	case shorthand == "white-space":
		part = whiteSpacePart(value, property)
	case shorthand == "flex":
		part = flexPart(value, property)
	case shorthand == "font":
		part = fontPart(value, property)
	case strings.HasSuffix(shorthand, "transition") || strings.HasSuffix(shorthand, "animation"):
		part = timingParts(value, property)
	default:
		part = partByType(Words(value), property)
	}
	if part == "" {
		return "initial"
	}
	return part
}

// isPositional reports whether a shorthand lists its sides or axes in order, and may leave out those that repeat.
func isPositional(shorthand string) bool {
	return dom.HasToken(`margin padding inset border-width border-style border-color border-radius overflow gap
		margin-inline margin-block padding-inline padding-block inset-inline inset-block scroll-margin scroll-padding
		overscroll-behavior place-items place-content place-self`, shorthand)
}

func positionalPart(words []string, index int) string {
	for index >= len(words) && index > 0 {
		index = max(index-2, 0)
	}
	if index < 0 || len(words) == 0 {
		return ""
	}
	return words[index]
}

// Compose writes a shorthand from its longhands' values; "" if one is missing or it is not of a kind that can be.
func Compose(shorthand string, valueOf func(longhand string) string) string {
	d := Define(shorthand)
	if d == nil || len(d.Longhands) != 1 && !isPositional(shorthand) && shorthand != "flex" {
		return ""
	}
	var words []string
	for _, longhand := range d.Longhands {
		words = append(words, valueOf(longhand))
	}
	if slices.Contains(words, "") {
		return ""
	}
	for last := len(words) - 1; shorthand != "flex" && last > 0 && words[last] == positionalPart(words[:last], last); last-- {
		words = words[:last]
	}
	return strings.Join(words, " ")
}

func whiteSpacePart(value, property string) string {
	switch wraps := value != "pre" && value != "nowrap"; {
	case property == "text-wrap-mode" && wraps:
		return "wrap"
	case property == "text-wrap-mode":
		return "nowrap"
	}
	switch value {
	case "pre", "pre-wrap", "preserve":
		return "preserve"
	case "pre-line", "preserve-breaks":
		return "preserve-breaks"
	case "break-spaces":
		return value
	}
	return "collapse"
}

func flexPart(value, property string) string {
	if value == "none" {
		value = "0 0 auto"
	}
	var factors []string
	basis := "0%"
	for _, word := range Words(value) {
		if _, unit, ok := Dimension(word); ok && unit == "" && len(factors) < 2 {
			factors = append(factors, word)
		} else {
			basis = word
		}
	}
	factors = append(factors, "1", "1")
	switch property {
	case "flex-grow":
		return factors[0]
	case "flex-shrink":
		return factors[1]
	}
	return basis
}

// fontPart reads "style weight size/line-height family".
func fontPart(value, property string) string {
	words := Words(strings.ReplaceAll(value, "/", " / "))
	size := slices.IndexFunc(words, func(word string) bool {
		_, unit, _ := Dimension(word)
		return unit != "" || strings.HasSuffix(word, "small") || strings.HasSuffix(word, "large") || word == "medium"
	})
	if size < 0 {
		return ""
	}
	lineHeight, family := "", words[size+1:]
	if len(family) > 1 && family[0] == "/" {
		lineHeight, family = family[1], family[2:]
	}
	switch property {
	case "font-size":
		return words[size]
	case "line-height":
		return lineHeight
	case "font-family":
		return strings.Join(family, " ")
	}
	return partByType(words[:size], property)
}

// timingParts picks a part from each of a list of transitions or animations.
func timingParts(value, property string) string {
	var parts []string
	for _, one := range Split(value) {
		part, times := Define(property).Initial, 0
		for _, word := range Words(one) {
			role := timingRole(word)
			if role == "duration" {
				if times++; times > 1 {
					role = "delay"
				}
			}
			if strings.HasSuffix(property, role) || role == "name" && property == "transition-property" {
				part = word
			}
		}
		parts = append(parts, part)
	}
	return strings.Join(parts, ", ")
}

func timingRole(word string) string {
	_, unit, numeric := Dimension(word)
	switch {
	case unit == "s" || unit == "ms":
		return "duration"
	case numeric || word == "infinite":
		return "iteration-count"
	case strings.Contains(word, "(") || dom.HasToken("linear ease ease-in ease-out ease-in-out step-start step-end", word):
		return "timing-function"
	case dom.HasToken("normal reverse alternate alternate-reverse", word):
		return "direction"
	case dom.HasToken("forwards backwards both", word):
		return "fill-mode"
	case word == "running" || word == "paused":
		return "play-state"
	case word == "allow-discrete":
		return "behavior"
	}
	return "name"
}

// partByType serves shorthands whose parts come in any order, such as border and background.
func partByType(words []string, property string) string {
	if i := slices.IndexFunc(words, func(word string) bool { return fits(word, property) }); i >= 0 {
		return words[i]
	}
	return ""
}

func fits(word, property string) bool {
	_, _, numeric := Dimension(word)
	switch property {
	case "font-style":
		return word == "italic" || word == "oblique"
	case "font-weight":
		return numeric || dom.HasToken("bold bolder lighter", word)
	case "text-decoration-line":
		return dom.HasToken("underline overline line-through", word)
	case "list-style-type":
		return word != "inside" && word != "outside" && !strings.Contains(word, "(")
	case "flex-direction":
		return strings.HasPrefix(word, "row") || strings.HasPrefix(word, "column")
	case "flex-wrap":
		return strings.Contains(word, "wrap")
	case "border-image-width":
		return false
	}
	switch property[strings.LastIndexByte(property, '-')+1:] {
	case "color":
		return isColor(word)
	case "width":
		return numeric || dom.HasToken("thin medium thick", word)
	case "style":
		return dom.HasToken("none hidden dotted dashed solid double groove ridge inset outset wavy", word)
	case "image":
		return strings.HasPrefix(word, "url(") || strings.Contains(word, "gradient(")
	case "repeat":
		return dom.HasToken("repeat no-repeat repeat-x repeat-y", word)
	}
	return false
}
