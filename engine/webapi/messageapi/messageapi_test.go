package messageapi_test

import (
	"testing"

	"github.com/hesod/hesod/engine/enginetest"
)

func TestPortHoldsMessagesUntilStarted(t *testing.T) {
	p := enginetest.Load(t, `<script>var log = [], {port1, port2} = new MessageChannel
		port2.addEventListener("message", e => log.push(e.data)); port1.postMessage(1); port1.postMessage({n: 2})</script>`)
	p.Want(`log`, `[]`)
	p.Eval(`port2.onmessage = () => {}`)
	p.Eval(`port1.close(); port1.postMessage(3)`)
	p.Want(`log`, `[1,{"n":2}]`)
}

func TestWindowMessageCarriesPorts(t *testing.T) {
	enginetest.Load(t, ``).Want(`new Promise(resolve => {
		const {port1, port2} = new MessageChannel
		onmessage = e => e.ports[0].postMessage([e.data, e.origin, e.source === window])
		port1.onmessage = e => resolve(e.data)
		postMessage("elsewhere", "http://localhost:1")
		postMessage("here", "*", [port2])
	})`, `["here","http://localhost",true]`)
}

func TestBroadcastReachesOthersOfItsName(t *testing.T) {
	enginetest.Load(t, `<script>var log = []
		const all = ["a", "a", "b", "a"].map(name => new BroadcastChannel(name))
		all.forEach((channel, i) => channel.onmessage = () => log.push(i))
		all[0].postMessage(0); all[3].close()</script>`).Want(`log`, `[1]`)
}
