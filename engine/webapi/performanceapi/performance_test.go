package performanceapi_test

import (
	"testing"

	"github.com/hesod/hesod/engine/enginetest"
)

func TestMeasuresFollowTheVirtualClock(t *testing.T) {
	p := enginetest.Load(t, `<script>var seen = []
		new PerformanceObserver(list => seen.push(...list.getEntries().map(e => e.name))).observe({entryTypes: ["measure"]})
		performance.mark("start"); setTimeout(() => performance.measure("wait", "start"), 300)</script>`)
	p.Want(`[seen, performance.getEntriesByName("wait")[0].duration]`, `[["wait"],300]`)
	p.Want(`performance.measure("m", {end: 10, duration: 4}).startTime`, `6`)
	p.Want(`performance.clearMarks(); try { performance.measure("m", "start") } catch (e) { e.name }`, `"SyntaxError"`)
}

func TestMilestonesAreZeroUntilPassed(t *testing.T) {
	enginetest.Load(t, `<script>var early = performance.timing.loadEventEnd</script>`).Want(
		`[early, performance.timing.loadEventEnd >= performance.timeOrigin, performance.getEntriesByType("navigation")[0].responseStatus]`, `[0,true,200]`)
}

func TestEntriesOfOneTimeKeepTheOrderOfTheirMaking(t *testing.T) {
	p := enginetest.Load(t, `<script>const names = entries => entries.map(e => e.entryType == "mark" ? e.name : e.name.toUpperCase()).join("")
		for (const name of "edcbad") { performance.mark(name, {startTime: 7}); performance.measure(name, {start: 7}) }
		performance.mark("d", {startTime: 3}); performance.clearMarks("c")</script>`)
	p.Want(`[names(performance.getEntries().slice(1)), names(performance.getEntriesByType("mark")), names(performance.getEntriesByName("d"))]`,
		`["deEdDCbBaAdD","dedbad","ddDdD"]`)
	p.Want(`const o = new PerformanceObserver(() => {}); o.observe({type: "mark", buffered: true})
		;[names(o.takeRecords()), performance.measure("latest", "d").startTime]`, `["edbadd",3]`)
}
