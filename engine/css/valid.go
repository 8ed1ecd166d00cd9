package css

import (
	"strings"

	"github.com/hesod/hesod/engine/dom"
)

// Normalize gives a value as it is kept, and fails if the property cannot have
// it. Properties that decide what text is shown are checked in full, since
// sheets follow a good value with one meant for another browser. Of the rest,
// only plain mistakes are caught.
func Normalize(property, value string) (string, bool) {
	if IsCustom(property) {
		return dom.TrimSpace(value), true
	}
	value = clean(value)
	lower := dom.Lower(value)
	switch allowed := keywords(property); {
	case value == "" || value[0] == ':' || Define(property) == nil:
		return "", false
	case isWideKeyword(lower):
		return lower, true
	case HasVariables(value):
		return value, true
	case property == "display":
		lower = shortDisplay(lower)
		fallthrough
	case allowed != "":
		return lower, !strings.Contains(lower, " ") && dom.HasToken(allowed, lower)
	case property == "all":
		return "", false
	case takesLengths(property):
		return normalizeLengths(value)
	case strings.HasSuffix(property, "color") && namedColors()[lower] == "":
		if rgb, ok := RGB(value); ok {
			return rgb, true
		}
	}
	return value, true
}

func isWideKeyword(value string) bool {
	return value == "inherit" || value == "initial" || value == "unset" || value == "revert" || value == "revert-layer"
}

func keywords(property string) string {
	switch property {
	case "display":
		return `none block inline inline-block flex inline-flex grid inline-grid contents list-item flow-root table
			inline-table table-row table-cell table-row-group table-header-group table-footer-group table-column
			table-column-group table-caption -webkit-box -webkit-inline-box ruby ruby-text math`
	case "visibility":
		return "visible hidden collapse"
	case "position":
		return "static relative absolute fixed sticky"
	case "float":
		return "none left right inline-start inline-end"
	case "white-space":
		return "normal nowrap pre pre-wrap pre-line break-spaces collapse preserve preserve-breaks wrap"
	case "white-space-collapse":
		return "collapse preserve preserve-breaks break-spaces"
	case "text-transform":
		return "none uppercase lowercase capitalize math-auto"
	case "content-visibility":
		return "visible auto hidden"
	case "-webkit-text-security":
		return "none disc circle square"
	}
	return ""
}

// shortDisplay gives the one-word name of a display value.
func shortDisplay(value string) string {
	switch value {
	case "-webkit-flex":
		return "flex"
	case "-webkit-inline-flex":
		return "inline-flex"
	case "flow":
		return "block"
	}
	outer, inner, _ := strings.Cut(value, " ")
	if inner == "block" || inner == "inline" {
		outer, inner = inner, outer
	}
	switch {
	case outer != "block" && outer != "inline":
	case inner == "flow" || outer == "inline" && inner == "list-item":
		return outer
	case outer == "inline" && inner == "flow-root":
		return "inline-block"
	case !dom.HasToken("flex grid table flow-root list-item", inner):
	case outer == "block":
		return inner
	default:
		return "inline-" + inner
	}
	return value
}

func takesLengths(property string) bool {
	for _, suffix := range []string{"-top", "-right", "-bottom", "-left"} {
		property = strings.TrimSuffix(property, suffix)
	}
	return dom.HasToken(`width height min-width min-height max-width max-height top right bottom left inset margin
		padding font-size gap row-gap column-gap text-indent letter-spacing flex-basis`, property)
}

// normalizeLengths gives zero its unit, and refuses other bare numbers and what script writes for a number it lacks.
func normalizeLengths(value string) (string, bool) {
	words := Words(value)
	for i, word := range words {
		number, unit, ok := Dimension(word)
		switch bare := ok && unit == ""; {
		case bare && number == 0:
			words[i] = "0px"
		case bare || dom.HasToken("px NaNpx undefinedpx nullpx NaN undefined null", word):
			return "", false
		}
	}
	return strings.Join(words, " "), true
}
