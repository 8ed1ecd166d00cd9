package style

import (
	"cmp"
	"strings"
	"unicode"

	"github.com/hesod/hesod/engine/css"
	"github.com/hesod/hesod/engine/dom"
)

// absolute writes a value as scripts expect to parse it: colors as rgb(), lengths in pixels, times in seconds.
func (s *Styles) absolute(c *cascade, property, value string) string {
	switch {
	case strings.EqualFold(value, "currentcolor"):
		if property == "color" {
			c = c.parent
		}
		return s.longhand(c, "color")
	case strings.HasSuffix(property, "color") || property == "fill" || property == "stroke":
		rgb, _ := css.RGB(value)
		return cmp.Or(rgb, value)
	case strings.HasSuffix(property, "-duration") || strings.HasSuffix(property, "-delay"):
		return inSeconds(value)
	case property == "font-weight":
		return cmp.Or(fontWeights[dom.Lower(value)], value)
	case strings.HasPrefix(property, "border-") && strings.HasSuffix(property, "-width"):
		value = cmp.Or(borderWidths[value], value)
		if style := strings.TrimSuffix(property, "width") + "style"; css.Define(style) != nil && s.longhand(c, style) == "none" {
			return "0px"
		}
	}
	return s.inPixels(c, property, value)
}

var (
	borderWidths = map[string]string{"thin": "1px", "medium": "3px", "thick": "5px"}
	fontWeights  = map[string]string{"normal": "400", "bold": "700", "bolder": "700", "lighter": "100"}
	fontSizes    = map[string]string{
		"xx-small": "9px", "x-small": "10px", "small": "13px", "medium": "16px", "large": "18px", "x-large": "24px",
		"xx-large": "32px", "xxx-large": "48px", "smaller": "0.833333em", "larger": "1.2em",
	}
)

func (s *Styles) inPixels(c *cascade, property, value string) string {
	if property == "font-size" {
		c, value = c.parent, cmp.Or(fontSizes[value], value)
	}
	number, unit, numeric := css.Dimension(value)
	switch {
	case unit == "%" && (property == "font-size" || property == "line-height"):
		value = css.FormatNumber(number/100) + "em"
	case numeric && unit == "":
		if number == 0 && css.Define(property).Initial == "0px" {
			return "0px"
		}
		return css.FormatNumber(number)
	case unit == "px" || !numeric && !isLengthCalculation(value):
		return value
	}
	var root *cascade
	if c != nil {
		root = c.root
	}
	if pixels, ok := css.Pixels(value, s.fontSize(c), s.fontSize(root)); ok {
		return css.FormatNumber(pixels) + "px"
	}
	return value
}

// isLengthCalculation tells calc(1em + 2px) from calc(1 + 2) by its units.
func isLengthCalculation(value string) bool {
	return strings.HasPrefix(value, "calc(") && strings.ContainsFunc(strings.ReplaceAll(value, "calc", ""), unicode.IsLetter)
}

func (s *Styles) fontSize(c *cascade) float64 {
	if size, unit, _ := css.Dimension(s.longhand(c, "font-size")); unit == "px" {
		return size
	}
	return css.DefaultFontSize
}

func inSeconds(list string) string {
	times := css.Split(list)
	for i, time := range times {
		times[i] = dom.TrimSpace(time)
		switch number, unit, _ := css.Dimension(times[i]); unit {
		case "ms":
			times[i] = css.FormatNumber(number/1000) + "s"
		case "s":
			times[i] = css.FormatNumber(number) + "s"
		}
	}
	return strings.Join(times, ", ")
}
