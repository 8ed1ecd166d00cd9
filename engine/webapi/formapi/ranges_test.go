package formapi_test

import (
	"testing"

	"github.com/hesod/hesod/engine/enginetest"
	"github.com/hesod/hesod/engine/input"
)

func TestBeforeInputNamesItsTarget(t *testing.T) {
	p := enginetest.Load(t, `<div id=host contenteditable>one two</div><script>var log = []
		host.onbeforeinput = e => log.push(e.getTargetRanges().map(r => r.startOffset + "-" + r.endOffset))
		host.focus(); getSelection().collapse(host.firstChild, 7)</script>`)
	for _, key := range []string{"s", "Backspace", "Control+Backspace"} {
		if _, err := input.Press(p.Window.Doc.Focused, key); err != nil {
			t.Fatal(err)
		}
	}
	p.Want(`[log, new InputEvent("beforeinput").getTargetRanges()]`, `[[["7-7"],["7-8"],["4-7"]],[]]`)
}

func TestSelectionModify(t *testing.T) {
	p := enginetest.Load(t, `<p id=p>one two three</p>`)
	p.Want(`var s = getSelection(); s.modify("move", "left", "word"); s.collapse(p.firstChild, 7);
		[["extend", "backward", "word"], ["extend", "right", "character"], ["extend", "up", "word"], ["extend", "forward", "lineboundary"]]
			.map(how => (s.modify(...how), "" + s))`, `["two","wo","wo"," three"]`)
}
