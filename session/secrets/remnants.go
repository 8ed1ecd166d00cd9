package secrets

import (
	"slices"
	"strings"

	"github.com/hesod/hesod/session/pages"
)

// shortestRemnant is the least of a secret that can be told from the words around it.
const shortestRemnant = 6

// remnantMasker gives a function that masks what is left of secrets in the text under a result's key.
// Paged says that the result's text is a part of the page's, which may begin inside one too.
func remnantMasker(spellings []string, paged bool) func(key, text string) string {
	forward, backward := pages.Remnants{Shortest: shortestRemnant}, pages.Remnants{Shortest: shortestRemnant}
	for _, spelling := range spellings {
		if forward.Add(spelling); paged {
			backward.Add(reverse(spelling))
		}
	}
	return func(key, text string) string {
		switch excerpt, cut := strings.CutSuffix(text, "…"); {
		case cut:
			return forward.MaskEnd(excerpt) + "…"
		case key == "description":
			return forward.MaskEnd(text)
		case key == "text" && paged:
			text = forward.MaskEnd(text)
			if masked := backward.MaskEnd(reverse(text)); masked != reverse(text) {
				return pages.Mask + reverse(strings.TrimSuffix(masked, pages.Mask))
			}
		case pages.HoldsSlugs(key):
			return forward.MaskSlugs(text)
		}
		return text
	}
}

func reverse(text string) string {
	reversed := []byte(text)
	slices.Reverse(reversed)
	return string(reversed)
}
