package dom

import "testing"

func TestALastingSignalLetsGoOfWorkThatIsOver(t *testing.T) {
	lasting, ran := &AbortSignal{}, 0
	lasting.OnAbort(func() { ran++ })
	waiting := AnySignal(lasting)
	for range 1000 {
		lasting.OnAbort(func() { t.Error("a dropped step ran") })()
		timeout := &AbortSignal{}
		AnySignal(lasting, timeout)
		timeout.Abort(nil)
	}
	if len(lasting.steps) > 8 || len(lasting.dependents) > 8 {
		t.Errorf("%d steps and %d signals are held", len(lasting.steps), len(lasting.dependents))
	}
	if lasting.Abort(nil); ran != 1 || !waiting.Aborted {
		t.Errorf("the step that was kept ran %d times; the signal that was kept aborted: %v", ran, waiting.Aborted)
	}
}
