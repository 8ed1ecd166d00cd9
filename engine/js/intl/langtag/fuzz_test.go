package langtag

import (
	"testing"

	"github.com/hesod/hesod/internal/fuzzseed"
)

func FuzzCanonicalFormIsStable(f *testing.F) {
	fuzzseed.Add(f, "zh-hant-tw-pinyin-t-en-u-nu-arab-kn-x-private")
	fuzzseed.Add(f, "iw-IL")
	f.Fuzz(func(t *testing.T, text string) {
		if tag, ok := Parse(text); ok {
			if again, ok := Parse(tag.String()); !ok || again.String() != tag.String() {
				t.Errorf("%q is %s, and then %s (%v)", text, tag, again, ok)
			}
			tag.Maximize().Minimize()
		}
	})
}
