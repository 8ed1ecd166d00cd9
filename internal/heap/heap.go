// Package heap says when the process collects its garbage.
//
// Go collects each time the heap doubles, which for a small heap is every few
// pages; [Allow] spaces that out, and keeps a heap of large documents from
// doubling. And Go collects only as memory is allocated, so a collection always
// delays some work, and an idle process keeps its last garbage; [Worked] has that
// collected in a pause, and given back to the system once the process is quiet.
package heap

import (
	"runtime"
	"runtime/debug"
	"runtime/metrics"
	"sync"
)

// smallestHeap is the size that Go's collector takes any smaller heap for.
const smallestHeap = 4 << 20

// ordinaryBulk is how much without pointers a heap holds before that is worth telling apart.
const ordinaryBulk = 16 << 20

var pace struct {
	sync.Mutex
	start sync.Once
	Garbage
	// percent is the collector's setting, and usualPercent what it is without headroom.
	percent, usualPercent int
}

// Garbage is how much may pile up between collections.
type Garbage struct {
	// Share is in hundredths of what GOGC allows, which grows with the live heap.
	Share int
	// Headroom is how many bytes come on top of that.
	Headroom int64
}

// Allow sets the collector's pace.
func Allow(garbage Garbage) {
	pace.Lock()
	defer pace.Unlock()
	pace.start.Do(func() {
		pace.usualPercent = int(Metric("/gc/gogc:percent"))
		pace.percent = pace.usualPercent
		adjustAfterCollection()
	})
	pace.Garbage = garbage
	adjust()
}

// adjust leaves a collector that was switched off alone. Setting it stops the world, so small changes are not worth it.
func adjust() {
	size := max(live(), smallestHeap)
	percent := max(1, pace.usualPercent*pace.Share/100*tenthsThatCount(size)/10) + int(pace.Headroom*10/size)*10
	if percent != pace.percent && pace.usualPercent >= 0 {
		pace.percent = percent
		debug.SetGCPercent(percent)
	}
}

// tenthsThatCount is the share of a heap for which garbage is allowed. Bodies and documents hold no
// pointers and cost a collection next to nothing, so past the first few they earn little.
func tenthsThatCount(size int64) int {
	bulk := max(0, size-Metric("/gc/scan/heap:bytes")-ordinaryBulk)
	return 10 - int(bulk*9/size)
}

// adjustAfterCollection keeps up with the live heap, of which the setting is a share.
func adjustAfterCollection() {
	runtime.AddCleanup(new(*byte), func(struct{}) {
		pace.Lock()
		defer pace.Unlock()
		adjustAfterCollection()
		adjust()
	}, struct{}{})
}

// Allocated is how many bytes the process has allocated so far.
func Allocated() int64 { return Metric("/gc/heap/allocs:bytes") }

func live() int64 { return Metric("/gc/heap/live:bytes") }

// Metric gives the sum of some of the runtime's metrics.
func Metric(names ...string) (sum int64) {
	samples := make([]metrics.Sample, len(names))
	for i, name := range names {
		samples[i].Name = name
	}
	metrics.Read(samples)
	for _, sample := range samples {
		sum += int64(sample.Value.Uint64())
	}
	return sum
}
