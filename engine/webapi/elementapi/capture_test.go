package elementapi_test

import (
	"testing"

	"github.com/hesod/hesod/engine/enginetest"
	"github.com/hesod/hesod/engine/input"
)

func TestCapturedPointerIsReleasedOverItsHolder(t *testing.T) {
	p := enginetest.Load(t, `<div id=track><b id=thumb>drag</b></div><script>var log = []
		track.onpointerdown = e => { track.setPointerCapture(e.pointerId); log.push(track.hasPointerCapture(e.pointerId)) }
		for (const type of ["gotpointercapture", "pointerup", "lostpointercapture", "click"])
			track.addEventListener(type, e => log.push(type + " " + e.target.id))</script>`)
	input.Click(p.Window.Doc.Body().FirstChild.FirstChild)
	p.Want(`log`, `[true,"gotpointercapture track","pointerup track","lostpointercapture track","click track"]`)
	p.Want(`track.setPointerCapture(1); track.hasPointerCapture(1)`, `false`)
	p.Want(`try { track.setPointerCapture(9) } catch (e) { e.name }`, `"NotFoundError"`)
}
