package css

import (
	_ "embed"
	"encoding/hex"
	"fmt"
	"math"
	"strings"
	"sync"

	"github.com/hesod/hesod/engine/dom"
)

//go:embed colors.txt
var colorTable string

var namedColors = sync.OnceValue(func() map[string]string {
	colors := map[string]string{"transparent": "00000000"}
	for line := range strings.Lines(colorTable) {
		name, digits, _ := strings.Cut(dom.TrimSpace(line), " ")
		colors[name] = digits
	}
	return colors
})

// RGB writes a named, hexadecimal or rgb() color as computed values have it. It fails for anything else.
func RGB(value string) (string, bool) {
	value = dom.Lower(value)
	if digits, ok := namedColors()[value]; ok {
		return hexColor(digits)
	}
	if digits, ok := strings.CutPrefix(value, "#"); ok {
		return hexColor(digits)
	}
	function, arguments, _ := strings.Cut(value, "(")
	parts := strings.FieldsFunc(arguments, func(r rune) bool { return strings.ContainsRune(" ,/)", r) })
	if function != "rgb" && function != "rgba" || len(parts) < 3 || len(parts) > 4 {
		return "", false
	}
	full := [4]float64{255, 255, 255, 1}
	channels := full
	for i, part := range parts {
		number, unit, ok := Dimension(part)
		if unit == "%" {
			number = number * full[i] / 100
		} else if !ok || unit != "" {
			return "", false
		}
		channels[i] = max(0, min(number, full[i]))
	}
	return formatColor(channels), true
}

func hexColor(digits string) (string, bool) {
	if len(digits) <= 4 {
		var doubled []byte
		for _, digit := range []byte(digits) {
			doubled = append(doubled, digit, digit)
		}
		digits = string(doubled)
	}
	b, err := hex.DecodeString(digits + "ff")
	if err != nil || len(b) < 4 || len(b) > 5 {
		return "", false
	}
	// Two decimals, unless they would stand for another byte.
	alpha := math.Round(float64(b[3])/255*100) / 100
	if math.Round(alpha*255) != float64(b[3]) {
		alpha = math.Round(float64(b[3])/255*1000) / 1000
	}
	return formatColor([4]float64{float64(b[0]), float64(b[1]), float64(b[2]), alpha}), true
}

func formatColor(c [4]float64) string {
	rgb := fmt.Sprintf("%.0f, %.0f, %.0f", math.Round(c[0]), math.Round(c[1]), math.Round(c[2]))
	if c[3] == 1 {
		return "rgb(" + rgb + ")"
	}
	return "rgba(" + rgb + ", " + FormatNumber(c[3]) + ")"
}

func isColor(word string) bool {
	word = dom.Lower(word)
	function, _, isFunction := strings.Cut(word, "(")
	_, plain := RGB(word)
	return plain || word == "currentcolor" ||
		isFunction && dom.HasToken("rgb rgba hsl hsla hwb lab lch oklab oklch color color-mix light-dark", function)
}
