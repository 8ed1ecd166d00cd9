package input

import (
	"cmp"

	"github.com/hesod/hesod/engine/dom"
)

// granularities has the keys that go back and forth by each, and whether Control is held.
var granularities = map[string]struct {
	back, forth string
	byWord      bool
}{
	"character": {"ArrowLeft", "ArrowRight", false}, "word": {"ArrowLeft", "ArrowRight", true},
	"line": {"ArrowUp", "ArrowDown", false}, "paragraph": {"ArrowUp", "ArrowDown", false},
	"lineboundary": {"Home", "End", false}, "paragraphboundary": {"Home", "End", false}, "documentboundary": {"Home", "End", true},
}

// ModifySelection moves or extends a selection as the keys would. Words that it does not know change nothing.
func ModifySelection(s *dom.Selection, alter, direction, granularity string) {
	keys, alter := granularities[dom.Lower(granularity)], dom.Lower(alter)
	key := map[string]string{"backward": keys.back, "left": keys.back, "forward": keys.forth, "right": keys.forth}[dom.Lower(direction)]
	if s.Range == nil || key == "" || alter != "move" && alter != "extend" {
		return
	}
	around := s.Range.Bounds().CommonAncestor()
	editable{cmp.Or(editingHost(around), around.Root())}.move(key, keys.byWord, alter == "extend")
}
