package heap

import (
	"runtime"
	"testing"
)

func TestHeadroomIsAnAmountWhateverIsLive(t *testing.T) {
	const headroom = 32 << 20
	for _, size := range []int{8 << 20, 64 << 20} {
		held := make([]byte, size)
		runtime.GC()
		Allow(Garbage{100, 0})
		usual := Metric("/gc/heap/goal:bytes")
		Allow(Garbage{100, headroom})
		if more := Metric("/gc/heap/goal:bytes") - usual; pace.usualPercent >= 0 && (more < headroom*3/4 || more > headroom*5/4) {
			t.Errorf("with %d bytes live, the goal rose by %d", size, more)
		}
		runtime.KeepAlive(held)
	}
}

var garbage []byte

func TestOnlyEnoughGarbageIsWorthGivingBack(t *testing.T) {
	collects := func() bool {
		before := Metric("/gc/cycles/forced:gc-cycles")
		giveBack()
		return Metric("/gc/cycles/forced:gc-cycles") > before
	}
	garbage = make([]byte, 16<<20)
	if garbage = nil; !collects() {
		t.Error("garbage was kept")
	}
	if collects() {
		t.Error("it collected with nothing new to free")
	}
	Freed()
	quiet.pause.Stop()
	if quiet.timer.Stop(); !collects() {
		t.Error("what was freed was kept")
	}
}

func TestAPauseCollectsOnlyWhatHeadroomPutOff(t *testing.T) {
	Allow(Garbage{100, 256 << 20})
	defer Allow(Garbage{100, 0})
	held := make([]byte, 16<<20)
	runtime.GC()
	for _, step := range []struct {
		size     int
		collects bool
	}{{4 << 20, false}, {32 << 20, true}, {0, false}} {
		before := Metric("/gc/cycles/forced:gc-cycles")
		garbage = make([]byte, step.size)
		garbage = nil
		if catchUp(); Metric("/gc/cycles/forced:gc-cycles") > before != step.collects {
			t.Errorf("after %d more bytes of garbage, want a collection: %v", step.size, step.collects)
		}
	}
	runtime.KeepAlive(held)
}

func TestAHeapOfDocumentsDoesNotDouble(t *testing.T) {
	const size = 256 << 20
	held := make([]byte, size)
	runtime.GC()
	if Allow(Garbage{100, 0}); pace.usualPercent == 100 && Metric("/gc/heap/goal:bytes") > size*3/2 {
		t.Errorf("with %d bytes live, the goal is %d", size, Metric("/gc/heap/goal:bytes"))
	}
	runtime.KeepAlive(held)
}
