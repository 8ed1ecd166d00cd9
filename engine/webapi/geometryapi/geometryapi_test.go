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

// changingPage changes at random, by a seed, and can be copied to a page that has never been measured.
const changingPage = `<style>li,p,ul,section{pointer-events:none} b,.tall,.moved{pointer-events:auto}
	.tall{height:90px} .moved{margin-left:200px} .ghost{pointer-events:none} .gone{display:none}
	.moved+.tall{width:50px} .gone:empty{display:block;height:300px} dialog{height:40px}</style><div id=page></div><script>
	let seed = 1
	const random = n => (seed = seed * 16807 % 2147483647) % n, pick = list => list[random(list.length)]
	page.innerHTML = ("<section><ul>" + "<li><b>a</b></li>".repeat(90) + "</ul><p>b</p></section>").repeat(2) + "<dialog><p>c</p></dialog>"
	const all = () => [...page.querySelectorAll("*")], dialog = page.lastChild
	function change() {
		const el = pick(pick([all(), all(), [...page.querySelectorAll("section,ul,p")]]))
		switch (random(9)) {
		case 0: return el.append(Object.assign(document.createElement("p"), {className: pick(["tall", "moved"])}))
		case 1: return el.matches("li,b,p") && el.replaceChildren(...pick([[], ["a"]]))
		case 2: return el.matches("li") && el.parentNode.append(el)
		case 3: return dialog.open ? dialog.close() : random(3) || dialog.showModal()
		default: el.className = pick(["", "tall", "tall moved", "moved", "ghost", el.matches("li,b") ? "gone" : ""])
		}
	}</script>`

func TestHitsAfterChangesAreThoseOfAPlainSearch(t *testing.T) {
	enginetest.Load(t, changingPage).Want(`const wrong = [], hits = new Set
		const topmost = (el, x, y) => {
			for (let child = el.lastElementChild, hit; child; child = child.previousElementSibling) if (hit = topmost(child, x, y)) return hit
			const box = el.getBoundingClientRect()
			return box.left <= x && x < box.right && box.top <= y && y < box.bottom &&
				getComputedStyle(el).pointerEvents != "none" && (!dialog.open || dialog.contains(el)) && el
		}
		for (let step = 0; step < 150; step++) {
			change()
			for (const [x, y] of [[pick([9, 250]), pick([9, 60])], [pick([9, 250, 450]), pick([60, 200])]]) {
				const got = document.elementFromPoint(x, y)
				hits.add(got)
				if (got != (topmost(document.documentElement, x, y) || (dialog.open ? dialog : document.documentElement))) wrong.push(step)
			}
		}
		[wrong, hits.size > 10]`, `[[],true]`)
}

func TestManyTargetsAreToldTheirSizes(t *testing.T) {
	p := enginetest.Load(t, changingPage)
	p.Eval(`var told = new Map, targets = all(), observer = new ResizeObserver(entries => entries.forEach(e => told.set(e.target, e.contentRect)))
		targets.forEach(el => observer.observe(el))`)
	for range 60 {
		p.Eval(`change()`)
		p.Want(`targets.filter(el => told.get(el).width != el.offsetWidth || told.get(el).height != el.offsetHeight).length`, `0`)
	}
}
