package selector

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/hesod/hesod/engine/dom"
)

func randomComponents(r *rand.Rand, html *strings.Builder, depth int) {
	for range r.IntN(min(depth, 3) + 1) {
		fmt.Fprintf(html, `<div id=e%d class=%s>`, r.IntN(60), pick(r, "a", "b"))
		if mode := pick(r, "", "", "open", "closed"); mode != "" {
			html.WriteString("<template shadowrootmode=" + mode + ">")
			randomComponents(r, html, depth-1)
			html.WriteString("<slot></slot></template>")
		}
		randomComponents(r, html, depth-1)
		html.WriteString("</div>")
	}
}

// A list of two selectors is never narrowed, so it stands for the plain search.
func TestAnIDNarrowsASearchToTheSameMatches(t *testing.T) {
	r, found := rand.New(rand.NewPCG(3, 4)), 0
	for range 60 {
		var html strings.Builder
		randomComponents(r, &html, 5)
		doc := parse("<!doctype html>" + html.String())
		roots := slices.Collect(doc.Root.DeepElements())
		for range 200 {
			id := fmt.Sprint("#e", r.IntN(60))
			text := pick(r, id, id+".a", id+" div", id+" > .a", id+" + div", id+" ~ * .b", ".a "+id, ".b > "+id+" .a", id+" slot")
			narrow, plain := mustParse(t, text), mustParse(t, text+","+text)
			for _, root := range []*dom.Node{doc.Root, roots[r.IntN(len(roots))]} {
				want := plain.AllDeep(root)
				if found += len(want); !slices.Equal(narrow.AllDeep(root), want) || !slices.Equal(narrow.All(root), plain.All(root)) {
					t.Fatalf("%s below #%s in %s", text, root.Attr("id"), html.String())
				}
			}
		}
	}
	if found < 1000 {
		t.Errorf("only %d matches were compared", found)
	}
}
