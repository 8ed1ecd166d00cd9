//go:build unix

package bench

import (
	"fmt"
	"runtime"
	"testing"

	"github.com/hesod/hesod/internal/heap"
)

// live outlasts the benchmark, so that -memprofile shows what its sessions hold.
var live []*visit

// BenchmarkDensity reports what each further session of a React app holds, and the size of the spans that hold it.
func BenchmarkDensity(b *testing.B) {
	site := folder(b, "SPEEDOMETER_DIR", "")
	grow := func() {
		v := newVisit(b, site)
		v.open("/suites/todomvc/architecture-examples/react/dist/index.html")
		for i := range 3 {
			v.act("fill", ".new-todo", params{"value": fmt.Sprintf("Task %d of the day", i+1)})
			v.act("press", ".new-todo", params{"key": "Enter"})
		}
		v.act("click", ".toggle", params{})
		v.waitText("2 items left")
		live = append(live, v)
	}
	held := func() (objects, unused int64) {
		runtime.GC()
		runtime.GC()
		return heap.Metric("/memory/classes/heap/objects:bytes"), heap.Metric("/memory/classes/heap/unused:bytes")
	}
	grow()
	objectsBefore, unusedBefore := held()
	for b.Loop() {
		grow()
	}
	objects, unused := held()
	b.ReportMetric(float64(objects-objectsBefore)/1024/float64(b.N), "live-KiB/op")
	b.ReportMetric(float64(unused-unusedBefore)/1024/float64(b.N), "unused-KiB/op")
}
