package main

import (
	"bufio"
	"fmt"
	"net"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/hesod/hesod/internal/hesodtest"
)

// limited starts a daemon with limits, and opens the site's "/".
func limited(t *testing.T, site *hesodtest.Site, settings ...string) *hesodtest.Session {
	t.Helper()
	var options hesodtest.Options
	for _, setting := range settings {
		options.Args = append(options.Args, "--limit", setting)
	}
	s := hesodtest.StartWith(t, options).NewSession()
	s.Call("open", "url", site.URL+"/", "js_timeout_ms", 0).OK()
	return s
}

// wantRefusal expects a fault that names a limit, its value and how to raise it.
func wantRefusal(t *testing.T, reply hesodtest.Reply, code, setting string) {
	t.Helper()
	name, value, _ := strings.Cut(setting, "=")
	reply.WantError(code).Want(fmt.Sprintf("{\"message\": \"*`%s` is %s; *--limit %[1]s=*HESOD_LIMIT_%[3]s*\"}", name, value, strings.ToUpper(name)))
}

func wantExit(t *testing.T, exit int, says, stdin string, args ...string) {
	t.Helper()
	cmd := hesodtest.Command(t, args...)
	cmd.Stdin = strings.NewReader(stdin)
	if output, _ := cmd.CombinedOutput(); cmd.ProcessState.ExitCode() != exit || !strings.Contains(string(output), says) {
		t.Errorf("hesod %s: want exit %d and %q, got %d and %.1000s", args, exit, says, cmd.ProcessState.ExitCode(), output)
	}
}

var endlessBody = http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
	for chunk := make([]byte, 32<<10); ; {
		if _, err := w.Write(chunk); err != nil {
			return
		}
	}
})

// countdown redirects as many times as its query is long.
var countdown = http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
	if left := r.URL.RawQuery; left != "" {
		http.Redirect(w, r, "/hops?"+left[1:], http.StatusFound)
	}
})

func TestLimitsStopAPageAndSpareItsSession(t *testing.T) {
	site := hesodtest.Serve(t, routes{"/": "<title>Home</title>", "/big": strings.Repeat("<p>x", 600), "/endless": endlessBody, "/hops": countdown})
	for _, c := range []struct{ setting, code, path, js string }{
		{"response_size=64KiB", "response_too_large", "/endless", ""},
		{"step_size=1MiB", "step_too_large", "/endless", ""},
		{"redirects=2", "too_many_redirects", "/hops?xxx", ""},
		{"dom_nodes=1000", "too_many_nodes", "/big", ""},
		{"dom_nodes=1000", "too_many_nodes", "", `for (;;) try { document.body.append("x") } catch {} finally { continue }`},
		{"dom_nodes=1000", "too_many_nodes", "", `(async () => { for (;;) { await 0; document.body.innerHTML += "<p><b>x" } })()`},
		{"requests_per_step=20", "too_many_requests", "", `for (;;) fetch("/")`},
		{"step_size=1MiB", "step_too_large", "", `for (let i = 0; ; i++) localStorage.a = i`},
		{"step_size=1MiB", "step_too_large", "", `for (let i = 0; ; i++) document.cookie = "a=" + i`},
		{"step_size=1MiB", "step_too_large", "", `for (const body = "x".repeat(1e5); ; ) fetch("/", {method: "POST", body})`},
		{"script_time=2s", "timeout", "", `for (;;);`},
		{"memory=96MiB", "memory_limit", "", `for (const kept = []; ; ) kept.push(new Uint8Array(1 << 22))`},
	} {
		t.Run(c.setting, func(t *testing.T) {
			t.Parallel()
			s := limited(t, site, c.setting)
			if c.js != "" {
				wantRefusal(t, s.Call("eval", "js", c.js), c.code, c.setting)
			} else {
				wantRefusal(t, s.Call("navigate", "url", site.URL+c.path), c.code, c.setting)
			}
			s.Call("navigate", "url", site.URL+"/", "js_timeout_ms", 0).Want(`{"title": "Home"}`)
		})
	}
}

func TestFramesPastTheLimitStayEmpty(t *testing.T) {
	site := hesodtest.Serve(t, routes{"/": "", "/frame": ""})
	limited(t, site, "frames=2").Call("eval", "js", `document.body.innerHTML = "<iframe src=/frame></iframe>".repeat(3); frames.length`).
		Want("{\"value\": 2, \"console\": [{\"args\": [\"*`frames` is 2; *\"]}]}")
}

func TestWhatWasDroppedDoesNotCount(t *testing.T) {
	site := hesodtest.Serve(t, routes{"/": "", "/large.txt": strings.Repeat("x", 400<<10)})
	s := limited(t, site, "dom_nodes=20", "step_size=1MiB", "requests_per_step=2")
	s.Eval(`for (let i = 0; i < 1000; i++) {
		document.body.innerHTML = "<p>a<b>b</b></p>"
		document.body.firstChild.attachShadow({mode: "open"}).innerHTML = "<i>c</i>"
	} 1`)
	for range 5 {
		s.Eval(`fetch("/large.txt", {cache: "no-store"}).then(r => r.text()).then(text => text.length)`).Want("409600")
	}
	s.Call("eval", "js", `document.body.innerHTML = "<br>".repeat(20)`).WantError("too_many_nodes")
}

func TestAPlatCarriesTheLimitsThatPagesSee(t *testing.T) {
	site := hesodtest.Serve(t, routes{"/": strings.Repeat("<p>x", 20), "/hops": countdown})
	s := limited(t, site, "redirects=25")
	s.Eval(`fetch("/hops?" + "x".repeat(25)).then(r => r.status)`).Want("200")
	plat := s.Call("session.stamp", "no_sign", true)
	check(t, s.Daemon.Replay(plat, "HESOD_LIMIT_REDIRECTS=0", "HESOD_LIMIT_DOM_NODES=16", "HESOD_LIMIT_RESPONSE_SIZE=1", "HESOD_LIMIT_REQUESTS_PER_STEP=1"))

	greedy := strings.Replace(plat.JSON(""), `"redirects":25`, `"memory":9000000000`, 1)
	wantExit(t, 2, "invalid_journal", greedy, "run", "-", "--no-verify-input")
}

func TestAPlatCannotAskForMoreTime(t *testing.T) {
	s := limited(t, hesodtest.Serve(t, routes{"/": ""}))
	s.Call("eval", "js", "while (false);", "js_timeout_ms", 86_400_000).OK()
	endless := strings.ReplaceAll(s.Call("session.stamp", "no_sign", true).JSON(""), "while (false)", "while (true)")
	wantExit(t, 1, "`script_time` is 300ms", endless, "run", "-", "--no-verify-input", "--limit=script_time=300ms")
}

func TestAFullSessionIsStampedAndClosed(t *testing.T) {
	s := limited(t, hesodtest.Serve(t, routes{"/": ""}), "journal_size=256KiB")
	wantRefusal(t, s.Call("eval", "js", `for (let i = 0; ; i++) localStorage.a = "x".repeat(9000) + i`), "journal_full", "journal_size=256KiB")
	wantRefusal(t, s.Call("read"), "journal_full", "journal_size=256KiB")
	check(t, s.Daemon.Replay(s.Call("session.stamp", "no_sign", true), "HESOD_LIMIT_JOURNAL_SIZE=256KiB"))
	s.Call("session.close").OK()
}

func TestSessionsAreCountedAndFallAsleep(t *testing.T) {
	s := limited(t, hesodtest.Serve(t, routes{"/": ""}), "sessions=2", "idle_time=10ms")
	second := s.Daemon.NewSession()
	wantRefusal(t, s.Daemon.Call("session.new"), "too_many_sessions", "sessions=2")
	wantRefusal(t, s.Call("session.fork"), "too_many_sessions", "sessions=2")
	second.Call("session.close").OK()
	s.Call("session.fork").OK()
	hesodtest.Eventually(t, "sleep", func() bool { return s.Daemon.Call("session.list").JSON("sessions.0.asleep") == "true" })
}

func TestLimitsOnMessagesAndDocuments(t *testing.T) {
	nested := func(depth int) string { return strings.Repeat(`{"a":`, depth) + `"[[\"["` + strings.Repeat("}", depth) }
	ping := func(params string) string {
		return `{"jsonrpc":"2.0","id":7,"method":"ping","params":` + params + "}\n"
	}
	wantExit(t, 0, `"pong"`, ping(nested(511)), "serve")
	wantExit(t, 0, `"id":7,"error":{"code":-32600`, ping(nested(512)), "serve")
	wantExit(t, 0, "`json_depth` is 512", ping(nested(20_000)), "serve")
	wantExit(t, 0, `"pong"`, ping(nested(512)), "serve", "--limit", "json_depth=513")
	wantExit(t, 0, "`message_size` is 1KiB", ping(nested(200)), "serve", "--limit", "message_size=1024")
	wantExit(t, 2, "`json_depth` is 512", nested(513), "run", "-")

	site := hesodtest.Serve(t, routes{"/": strings.Repeat("x", 4096)})
	plan, path := fmt.Sprintf(`[{"verb": "open", "url": %q}]`, site.URL), filepath.Join(t.TempDir(), "large.plat")
	check(t, os.WriteFile(path, []byte(nested(200)), 0o600))
	wantExit(t, 2, "`plat_size` is 1KiB", nested(200), "run", "-", "--limit", "plat_size=1KiB")
	wantExit(t, 2, "`plat_size` is 1KiB", "", "run", path, "--limit", "plat_size=1KiB")
	wantExit(t, 1, "`plat_size` is 1KiB", plan, "stamp", "-", "--limit", "plat_size=1KiB")
}

func TestLimitsAndHostsOnTheCommandLine(t *testing.T) {
	site := hesodtest.Serve(t, routes{"/hops": countdown})
	wantExit(t, 1, "`redirects` is 1", "", "--limit", "redirects=1", "open", site.URL+"/hops?xx")
	wantExit(t, 2, "there is no limit `nodes`", "", "serve", "--limit", "nodes=1")
	wantExit(t, 1, "host_blocked", "", "open", site.URL, "--deny-host", "127.0.0.1")
	wantExit(t, 1, "host_blocked", "", "read", site.URL, "--allow-host", "localhost")
	site.WantHits("/", 0)
}

func TestAClientThatStopsReadingSlowsOnlyItself(t *testing.T) {
	site := hesodtest.Serve(t, routes{"/": "", "/done": ""})
	d := hesodtest.StartWith(t, hesodtest.Options{Socket: true})
	s := d.NewSession()
	s.Call("open", "url", site.URL+"/").OK()
	stalled, err := net.Dial("unix", d.Socket())
	check(t, err)
	defer func() { check(t, stalled.Close()) }()

	// The replies are far more than a socket holds, and on the session that the other client uses.
	const calls = 8
	for id := range calls {
		_, err := fmt.Fprintf(stalled, `{"jsonrpc":"2.0","id":%d,"method":"eval","params":{"session_id":%q,"js":"fetch('/done?%[1]d').then(() => 'x'.repeat(3e5))"}}`+"\n", id, s.ID)
		check(t, err)
	}
	hesodtest.Eventually(t, "the stalled client's calls", func() bool { return len(site.Requests("/done")) == calls })
	s.Eval("1 + 1").Want("2")
	d.Connect().Call("ping").Want(`"pong"`)

	for replies, large := bufio.NewReader(stalled), 0; large < calls; {
		line, err := replies.ReadString('\n')
		if check(t, err); len(line) > 3e5 {
			large++
		} else if !strings.Contains(line, `"ready"`) {
			t.Fatalf("got %s", line)
		}
	}
}

func TestAPageThatKeepsRenderingStaysWithinItsMemory(t *testing.T) {
	t.Parallel()
	site := hesodtest.Serve(t, routes{"/": `<button id=more>More</button><div id=list></div><script>
		more.onclick = () => {
			list.innerHTML = "<a href=#>row</a>".repeat(50);
			for (const row of list.children) row.state = new Uint8Array(100_000);
		};
	</script>`})
	s := limited(t, site, "memory=96MiB")
	for range 60 {
		s.Call("click", "ref", "@e0").OK()
	}
	s.Call("find", "selector", "a").Want(`{"count": 50}`)
}
