package geometryapi_test

import (
	"testing"

	"github.com/hesod/hesod/engine/enginetest"
)

func TestBoxScrollsOverItsSpacer(t *testing.T) {
	p := enginetest.Load(t, `<div id=list style="height: 200px; overflow: auto"><div><div style="height: 1000px"></div></div></div>
		<div id=plain style="height: 200px"><div style="height: 1000px"></div></div>
		<script>var log = []; list.onscroll = () => log.push(list.scrollTop)</script>`)
	p.Eval(`list.scrollTo({top: 300}); list.scrollBy(0, 50)`)
	p.Eval(`list.scrollTop = plain.scrollTop = 5000`)
	p.Want(`[log, list.scrollHeight, plain.scrollTop]`, `[[350,800],1000,0]`)
}

func TestVisualViewportIsTheWindow(t *testing.T) {
	enginetest.Load(t, ``).Want(`[visualViewport.width === innerWidth, visualViewport.scale, visualViewport instanceof EventTarget]`, `[true,1,true]`)
}

func TestFlexItemGrowsFromNothing(t *testing.T) {
	p := enginetest.Load(t, `<div style="display: flex; flex-direction: column; height: 300px">
		<div id=grown style="height: 0; flex: 1 1 auto"></div><div id=shut style="height: 0"></div></div>`)
	p.Want(`[grown.clientHeight, shut.clientHeight]`, `[300,0]`)
}
