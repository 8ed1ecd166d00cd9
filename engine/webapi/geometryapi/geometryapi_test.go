package geometryapi_test

import (
	"testing"

	"github.com/hesod/hesod/engine/enginetest"
	"github.com/hesod/hesod/engine/webapi/geometryapi"
)

func TestSizesFollowStyle(t *testing.T) {
	p := enginetest.Load(t, `<div id=box style="width: 400px; height: 10em; position: relative"><p id=half style="width: 50%; height: 100%"></p></div>
		<div hidden><p id=gone>text</p></div><img id=picture width=30 height=40><div id=list style="overflow: auto"></div>`)
	p.Want(`[box, half, gone, picture, list, document.documentElement].map(e => e.offsetWidth + "x" + e.clientHeight)`,
		`["400x160","200x160","0x0","30x40","1280x720","1280x720"]`)
	p.Want(`[half.offsetParent.id, gone.offsetParent, gone.getClientRects().length, half.getBoundingClientRect().right]`, `["box",null,0,208]`)
}

func TestObserversHearOfChanges(t *testing.T) {
	p := enginetest.Load(t, `<p id=p hidden>text</p><script>var log = []
		var watcher = new IntersectionObserver(([e]) => log.push(e.isIntersecting)); watcher.observe(p)
		new ResizeObserver(([e]) => log.push(e.contentRect.width)).observe(p)</script>`)
	for _, change := range []string{`p.hidden = false`, `p.title = "no change in size"`, `p.style.width = "50px"`} {
		p.Eval(change)
	}
	p.Want(`log`, `[false,0,true,1280,50]`)
	before := p.Window.IntersectionTargets
	if p.Eval(`watcher.disconnect()`); before != 1 || p.Window.IntersectionTargets != 0 {
		t.Errorf("%d targets, then %d", before, p.Window.IntersectionTargets)
	}
}

func TestEndlessFeedStopsUntilRevealed(t *testing.T) {
	p := enginetest.Load(t, `<p id=sentinel><script>var batches = 0
		const watcher = new IntersectionObserver(([e]) => {
			if (e.isIntersecting) { batches++; watcher.unobserve(sentinel); watcher.observe(sentinel) }
		}); watcher.observe(sentinel)</script>`)
	run := func() {
		if _, err := p.Group.Loop.Until(5000, func() bool { return false }); err != nil {
			t.Fatal(err)
		}
	}
	run()
	p.Want(`batches`, `20`)
	geometryapi.Reveal(p.Window)
	run()
	p.Want(`batches`, `40`)
}

func TestElementFromPoint(t *testing.T) {
	enginetest.Load(t, `<p id=a>a</p><p style="pointer-events: none">b</p><p hidden>c</p>`).Want(
		`[document.elementFromPoint(9, 9).id, document.elementsFromPoint(9, 9).length, document.elementFromPoint(-1, 1)]`, `["a",3,null]`)
}

func TestPositionsAddUp(t *testing.T) {
	enginetest.Load(t, `<div style="position: relative; top: 5px; border: 1px solid; padding: 2px"><p id=p style="position: absolute; left: 10px">a</p></div>`).Want(
		`const {x, y} = p.getBoundingClientRect(); [x, y, p.offsetLeft, p.offsetTop]`, `[19,16,10,2]`)
}
