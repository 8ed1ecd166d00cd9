package domapi_test

import (
	"runtime"
	"testing"
	"weak"

	"github.com/hesod/hesod/engine/dom"
	"github.com/hesod/hesod/engine/enginetest"
)

func TestOnlyEventsThatScriptKeepsStayInMemory(t *testing.T) {
	p := enginetest.Load(t, `<script>
		let kept, seen = [];
		const flood = () => { for (let i = 0; i < 600; i++) new Event("flood") };
		addEventListener("keep", e => { e.mark = 1; flood() });
		addEventListener("keep", e => { kept ??= e; seen.push(e === kept, e.mark) });
		addEventListener("drop", () => {});
	</script>`)
	dom.Fire(p.Window, "keep", 0)
	dropped := func() weak.Pointer[dom.Event] {
		e := dom.NewEvent("Event", "drop", 0, nil)
		dom.Dispatch(p.Window, e)
		return weak.Make(e)
	}()
	// One collection takes the wrapper, and the next the event.
	for range 2 {
		p.Eval(`flood()`)
		runtime.GC()
	}
	if dropped.Value() != nil {
		t.Error("an event that nothing refers to is still held")
	}
	p.Want(`dispatchEvent(kept); [kept.type, seen]`, `["keep",[true,1,true,1]]`)
}
