package main

import (
	"fmt"
	"math/rand/v2"
	"net/http"
	"strconv"
	"testing"
	"time"

	"github.com/hesod/hesod/internal/hesodtest"
)

// busySite has every kind of state that a checkpoint must carry from one document to the next.
func busySite() hesodtest.Routes {
	page := `<title>Busy</title><a href="/?next">Next</a> <a href="/moved">Moved</a> <a href="/bounce">Bounce</a> <a href="/" target=_blank>Window</a>
<form method=post action=/posted enctype=multipart/form-data><input name=q><button>Send</button></form>
<button id=push>Push</button> <button id=later>Later</button> <p id=out></p><script>
const note = (text) => out.append(text + ' ');
note([Math.random(), Date.now(), history.length, JSON.stringify(history.state), sessionStorage.n = +(sessionStorage.n || 0) + 1]);
console.log('loaded', {at: performance.now()});
push.onclick = () => history.pushState({lucky: Math.random()}, '', '#' + history.length);
later.onclick = () => setTimeout(() => location.assign('/?later'), 2500);
onpopstate = (e) => note(JSON.stringify(e.state));
onpagehide = () => navigator.sendBeacon('/beacon', 'bye');
fetch('/data.json').then((r) => r.json()).then((data) => setTimeout(note, 100, data.ok));
</script>`
	return hesodtest.Routes{
		"/": page, "/posted": page, "/beacon": "", "/data.json": `{"ok": true}`,
		"/moved":  hesodtest.Respond(302, "", "Location: /?moved"),
		"/bounce": `<script>setTimeout(() => location.replace('/?bounced'), 50)</script>`,
	}
}

// The harness replays each session without any crash, so every result after a recovery is checked against that.
func TestPagesComeBackAsTheyWere(t *testing.T) {
	steps := [][]any{
		{"click", "text", "Next"}, {"click", "text", "Moved"}, {"click", "text", "Bounce", "only", []string{"ok"}}, {"click", "text", "Window"},
		{"click", "text", "Push"}, {"click", "text", "Later"}, {"click", "ref", "@e1"}, {"submit", "ref", "@form1", "full", true},
		{"fill", "selector", "input", "value", "x"}, {"back"}, {"read"}, {"read", "only", []string{"text"}},
		{"wait", "time_ms", 3000}, {"eval", "js", "location.reload()"}, {"eval", "js", "[Math.random(), Date.now()]"},
	}
	for seed := range uint64(6) {
		t.Run(fmt.Sprint("seed ", seed), func(t *testing.T) {
			random, site, d := rand.New(rand.NewPCG(seed, 0)), hesodtest.Serve(t, busySite()), hesodtest.Start(t)
			s := d.NewSession("name", "busy", "persist", true)
			s.Call("open", "url", site.URL).OK()
			hash := s.Call("read").Text("content_hash")
			for range 25 {
				switch random.IntN(6) {
				case 0:
					d.Kill()
					d.Restart()
				case 1:
					s = &hesodtest.Session{Daemon: d, ID: s.Call("session.fork", "persist", true).Text("session_id")}
				case 2, 3:
					d.KillWorkers()
				}
				step := steps[random.IntN(len(steps))]
				if code := s.Call(step[0].(string), step[1:]...).ErrorCode(); code != "" && code != "no_history" && code != "ref_stale" {
					t.Fatalf("%v: %s", step, code)
				}
			}
			s.Call("read", "since", hash).OK()
		})
	}
}

// checkoutSite takes items by fetch and orders by form. Each POST has a number that the caller chose.
func checkoutSite() hesodtest.Routes {
	remember := func(next http.Handler) http.Handler {
		return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			w.Header().Set("Set-Cookie", "last="+r.FormValue("n"))
			next.ServeHTTP(w, r)
		})
	}
	return hesodtest.Routes{
		"/": `<form method=post action=/order><input name=n><button type=button id=add>Add</button><button>Order</button></form><script>
add.onclick = () => setTimeout(() => fetch('/add', {method: 'POST', body: new URLSearchParams(new FormData(add.form))}), 10);
</script>`,
		"/add":   remember(hesodtest.Respond(200, "added")),
		"/order": remember(hesodtest.Respond(303, "", "Location: /")),
	}
}

func TestKillsDuringCheckoutRepeatNoPostAndLoseNoAnswer(t *testing.T) {
	random, site, d := rand.New(rand.NewPCG(1, 2)), hesodtest.Serve(t, checkoutSite()), hesodtest.Start(t)
	s := d.NewSession("name", "checkout", "persist", true)
	s.Call("open", "url", site.URL).OK()
	var answered []string
	unknown := 0
	for kill := range 200 {
		n := strconv.Itoa(kill)
		s.Call("fill", "selector", "input", "value", n).OK()
		click := s.Send("click", "text", []string{"Add", "Order"}[random.IntN(2)])
		time.Sleep(time.Duration(random.IntN(3000)) * time.Microsecond)
		if random.IntN(2) == 0 {
			d.KillWorkers()
			click.Wait().OK()
		} else {
			d.Kill()
			d.Restart()
		}
		state := s.Call("eval", "js", `[document.cookie, document.querySelector('input').value]`)
		switch {
		case click.Answered():
			answered = append(answered, n)
			state.Want(`{"value": ["last=` + n + `", "*"]}`)
		case state.ErrorCode() != "":
			state.WantError("page_lost").Want(`{"message": "*outcome is unknown*"}`)
			s.Call("navigate", "url", site.URL).OK()
			unknown++
		case state.Text("value.0") != "last="+n:
			state.Want(`{"value": ["*", "` + n + `"]}`) // the click left no trace, and the fill is still there
		}
	}
	posts := append(site.Requests("/add"), site.Requests("/order")...)
	wantNoRepeats(t, posts)
	received := map[string]bool{}
	for _, post := range posts {
		received[post.Body] = true
	}
	for _, n := range answered {
		if !received["n="+n] {
			t.Errorf("click %s was answered, but the server never saw it", n)
		}
	}
	t.Logf("%d clicks were answered, and %d had an unknown outcome", len(answered), unknown)
}

func TestFramesComeBackAfterAWorkerIsKilled(t *testing.T) {
	t.Parallel()
	s, site := hesodtest.Open(t, checkoutWithFrames())
	s.Call("click", "text", "Again").OK()
	s.Call("fill", "label", "Card", "value", "4242").OK()
	before := s.Call("read").Text("text")
	s.Daemon.KillWorkers()
	wantEqual(t, "text", s.Call("read").Text("text"), before)
	s.Call("click", "ref", "@e4").OK()
	s.Daemon.KillWorkers()
	s.WantText("*Thanks*paid*")
	wantEqual(t, "body", site.Last("/paid").Body, "card=4242")
	site.WantHits("/card", 2)
	site.WantHits("/paid", 1)

	s.Call("click", "text", "Receipt").OK()
	s.Daemon.KillWorkers()
	s.Call("wait", "time_ms", 120_000).OK()
	s.Eval(`[length, history.length]`).Want(`[0, 3]`)
	site.WantHits("/ping", 0)
}
