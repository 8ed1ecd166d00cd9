package main

import (
	"testing"
	"time"

	"github.com/hesod/hesod/internal/hesodtest"
)

func TestActionsSkipShortTimersAndReadsDoNot(t *testing.T) {
	t.Parallel()
	s, site := hesodtest.Open(t, routes{"/search.txt": "Results", "/": `<input id="q"><p id="out"></p><script>
		let debounce
		q.oninput = () => {
			clearTimeout(debounce)
			debounce = setTimeout(async () => {
				out.textContent = await (await fetch("/search.txt?" + q.value)).text()
				setTimeout(() => out.textContent = "Expired", 600_000)
			}, 1500)
		}</script>`})
	s.Call("fill", "ref", "@e0", "value", "tea").Want(`{"changes": {"text_added": ["Results"]}, "pending": {"requests": [], "timers": 1}}`)
	site.WantHits("/search.txt", 1)
	s.WantText("Results")
	s.Call("wait", "text_contains", "Expired", "timeout_ms", "20m").Want(`{"ok": true}`)
}

func TestTheClockStartsNowAndMovesBetweenCalls(t *testing.T) {
	t.Parallel()
	before := time.Now().Add(-time.Second)
	s, _ := hesodtest.Open(t, routes{"/": `<p>Home`})
	first, second := s.Eval(`Date.now()`).Number(""), s.Eval(`Date.now()`).Number("")
	if first < float64(before.UnixMilli()) || first > float64(time.Now().Add(time.Minute).UnixMilli()) || second <= first {
		t.Errorf("the page's clock read %.0f, then %.0f, at about %d", first, second, before.UnixMilli())
	}
}

func TestEndlessWorkDoesNotHoldACall(t *testing.T) {
	t.Parallel()
	for name, script := range map[string]string{
		"interval": `setInterval(() => rounds++, 10)`,
		"timeouts": `(function again() { rounds++; setTimeout(again) })()`,
		"frames":   `(function again() { rounds++; requestAnimationFrame(again) })()`,
		"messages": `onmessage = () => { rounds++; postMessage(0) }; postMessage(0)`,
		"spin":     `for (const end = Date.now() + 200; Date.now() < end;) rounds++`,
	} {
		t.Run(name, func(t *testing.T) {
			s, _ := hesodtest.Open(t, routes{"/": `<button>Go</button><script>rounds = 0; ` + script + `</script>`})
			s.Call("click", "text", "Go").Want(`{"ok": true}`)
			s.Eval(`rounds > 50`).Want(`true`)
		})
	}
}

func TestALongPollIsLeftPending(t *testing.T) {
	t.Parallel()
	poll := hesodtest.NewGate(t, "News")
	s, site := hesodtest.Open(t, routes{"/poll": poll, "/": `<button>Go</button><script>
		fetch("/poll").then(r => r.text()).then(text => document.body.append(text))</script>`})
	s.Call("click", "text", "Go").Want(`{"requests": [], "pending": {"requests": ["*/poll"]}}`)
	s.Call("wait", "network_idle", true, "timeout_ms", 20).Want(`{"ok": false, "pending": {"requests": ["*/poll"]}}`)
	poll.Release()
	s.Call("wait", "network_idle", true).Want(`{"ok": true, "condition": "network-idle (idle-window=500ms)"}`)
	s.WantText("*News")
	site.WantHits("/poll", 1)
}

func TestSkippingDoesNotHammerAServer(t *testing.T) {
	t.Parallel()
	const period = 100 * time.Millisecond
	for name, script := range map[string]string{
		"interval": `setInterval(() => fetch("/status"), 100)`,
		"chain":    `(async function again() { await fetch("/status"); setTimeout(again, 100) })()`,
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			start := time.Now()
			s, site := hesodtest.Open(t, routes{"/": `<button onclick="setTimeout(() => this.remove(), 300)">Go</button><script>` + script + `</script>`})
			s.Call("click", "text", "Go").Want(`{"changes": {"text_removed": ["Go"]}}`)
			s.Call("wait", "time_ms", 700).Want(`{"ok": true}`)
			// Two requests show that a page polls. A slow machine only raises the allowance.
			if polls, allowed := len(site.Requests("/status")), 3+int(time.Since(start)/period); polls < 2 || polls > allowed {
				t.Errorf("the server was polled %d times, and real time allows %d", polls, allowed)
			}
		})
	}
}

func TestSkippingDoesNotFireAPagesRequestTimeout(t *testing.T) {
	t.Parallel()
	gate := hesodtest.NewGate(t, "Answered")
	s, _ := hesodtest.Open(t, routes{"/": `<p>Home`, "/slow": gate})
	// Waiting for a promise may skip ten minutes, but not while a request is in flight.
	call := s.Send("eval", "js", `fetch("/slow", {signal: AbortSignal.timeout(60_000)}).then(r => r.text(), e => e.name)`)
	gate.AwaitRequest()
	gate.Release()
	call.Wait().Want(`{"value": "Answered"}`)
}

func TestAPagesRequestTimeoutStillFiresInRealTime(t *testing.T) {
	t.Parallel()
	s, _ := hesodtest.Open(t, routes{"/": `<p>Home`, "/never": hesodtest.NewGate(t, "")})
	s.Eval(`fetch("/never", {signal: AbortSignal.timeout(50)}).catch(e => e.name)`).Want(`"TimeoutError"`)
}

func TestWait(t *testing.T) {
	t.Parallel()
	s, _ := hesodtest.Open(t, routes{"/done": `Done`, "/": `<body><script>
		setTimeout(() => document.body.innerHTML = "<p class=ready hidden>Ready</p>", 600_000)
		setTimeout(() => document.body.innerHTML = "<p>All</p><p>set</p>", 1_200_000)
		setTimeout(() => location = "/done", 1_800_000)</script>`})
	s.Call("wait", "time_ms", 2000).Want(`{"ok": true, "condition": "time 2000ms", "elapsed_ms": 2000, "partial": false}`).Number("wall_elapsed_ms_unsafe")
	s.Call("wait", "selector_exists", ".ready").
		Want(`{"ok": false, "error": "timeout", "elapsed_ms": 30000, "partial": true, "partial_reason": "wait_timeout", "pending": {"timers": 3}}`)
	s.Call("wait", "selector_exists", ".ready", "timeout_ms", 0).Want(`{"ok": true, "condition": "selector-exists .ready"}`)
	s.Call("wait", "text_contains", "Ready", "timeout_ms", 10).Want(`{"ok": false}`)
	s.Call("wait", "text_contains", "All   set", "timeout_ms", "15m").Want(`{"ok": true}`)
	s.Call("wait", "url_matches", "/do.e$", "timeout_ms", "15m").Want(`{"ok": true, "url": "*/done"}`)
	s.Call("wait", "network_idle", true, "idle_window_ms", 700).Want(`{"ok": true, "elapsed_ms": 700}`)
}
