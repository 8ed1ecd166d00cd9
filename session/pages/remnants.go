package pages

import (
	"slices"
	"strings"

	"github.com/hesod/hesod/engine/model"
)

// cutSlug is the length from which a slug may have been cut short.
const cutSlug = model.LongestSlug - 1

// Remnants masks what is left of secrets where a result has cut a text short, or made a slug of it.
type Remnants struct {
	// Shortest is the least of a secret that counts.
	Shortest int
	// LeavesWhole says that an excerpt which ends in a whole secret is masked elsewhere.
	LeavesWhole bool

	// spellings and slugs hold theirs by their first bytes.
	spellings, slugs map[string][]string
}

// Add takes in secrets, each as it may be spelled.
func (r *Remnants) Add(spellings ...string) {
	if r.spellings == nil {
		r.spellings, r.slugs = map[string][]string{}, map[string][]string{}
	}
	add := func(byStart map[string][]string, text string) {
		if len(text) >= r.Shortest {
			byStart[text[:r.Shortest]] = Including(byStart[text[:r.Shortest]], text)
		}
	}
	for _, spelling := range spellings {
		add(r.spellings, spelling)
		add(r.slugs, model.Slug(spelling))
	}
}

// MaskEnd masks the start of a secret at the end of an excerpt.
func (r *Remnants) MaskEnd(excerpt string) string {
	for i := 0; i+r.Shortest <= len(excerpt); i++ {
		if slices.ContainsFunc(r.spellings[excerpt[i:i+r.Shortest]], func(known string) bool {
			return strings.HasPrefix(known, excerpt[i:]) && (!r.LeavesWhole || !strings.HasSuffix(excerpt, known))
		}) {
			return excerpt[:i] + Mask
		}
	}
	return excerpt
}

// HoldsSlugs reports whether a result's key is for a slug, or a path of them.
func HoldsSlugs(key string) bool { return key == "slug" || key == "path" || key == "section" }

// MaskSlugs masks what the slugs of a path keep of secrets.
func (r *Remnants) MaskSlugs(path string) string {
	slugs := strings.Split(path, "/")
	for i, slug := range slugs {
		slugs[i] = r.maskSlug(slug)
	}
	return strings.Join(slugs, "/")
}

// maskSlug gives secrets that overlap one mask.
func (r *Remnants) maskSlug(slug string) string {
	masked, done := "", 0
	for i := 0; i+r.Shortest <= len(slug); i++ {
		for _, known := range r.slugs[slug[i:i+r.Shortest]] {
			if !strings.HasPrefix(slug[i:], known) && (len(slug) < cutSlug || !strings.HasPrefix(known, slug[i:])) {
				continue
			}
			if i >= done {
				masked += slug[done:i] + Mask
			}
			done = max(done, min(i+len(known), len(slug)))
		}
	}
	return masked + slug[done:]
}
