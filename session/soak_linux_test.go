package session_test

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"runtime"
	"runtime/debug"
	"strconv"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/hesod/hesod/engine"
	"github.com/hesod/hesod/session"
	"github.com/hesod/hesod/session/pages"
)

const soakPage = `<input><button>Add</button><ul></ul><script>
document.querySelector('button').onclick = async () => {
  const item = document.createElement('li');
  item.textContent = localStorage.last = await (await fetch('/item', {method: 'POST'})).text();
  document.querySelector('ul').append(item);
};
setInterval(() => {}, 1000);
</script>`

// footprint is what this process, standing for the daemon, and its workers hold.
type footprint struct{ mebibytes, goroutines, descriptors float64 }

func measure() (f footprint) {
	time.Sleep(2 * time.Second) // workers give memory back a moment after pages close
	debug.FreeOSMemory()
	processes := []string{"self"}
	lists, _ := filepath.Glob("/proc/self/task/*/children")
	for _, list := range lists {
		children, _ := os.ReadFile(list)
		processes = append(processes, strings.Fields(string(children))...)
	}
	for _, process := range processes {
		descriptors, _ := os.ReadDir("/proc/" + process + "/fd")
		status, _ := os.ReadFile("/proc/" + process + "/status")
		_, rest, _ := strings.Cut(string(status), "RssAnon:")
		kibibytes, _ := strconv.ParseFloat(strings.Fields(rest + " 0")[0], 64)
		f.mebibytes, f.descriptors = f.mebibytes+kibibytes/1024, f.descriptors+float64(len(descriptors))
	}
	f.goroutines = float64(runtime.NumGoroutine())
	return f
}

// soakSession makes a hundred calls on a new session, and closes it. One in ten is persisted.
func soakSession(m *session.Manager, url string, number int) error {
	ctx, name := context.Background(), fmt.Sprint("soak", number)
	starting, err := m.New(session.Naming{Name: name, Persist: number%10 == 0}, session.Options{})
	if err == nil {
		_, err = starting()
	}
	for call := 0; call < 100 && err == nil; call++ {
		common := pages.Common{SessionID: name}
		switch {
		case call%25 == 0:
			_, err = m.Call(ctx, "navigate", &pages.NavigateParams{URL: url, Common: common})
		case call%3 == 0:
			_, err = m.Call(ctx, "click", &pages.ActParams{Target: engine.Target{Ref: "@e1"}, Common: common})
		case call%3 == 1:
			_, err = m.Call(ctx, "read", &pages.ReadParams{Common: common})
		default:
			_, err = m.Call(ctx, "eval", &pages.EvalParams{JS: "localStorage.last", Common: common})
		}
	}
	if err != nil {
		return err
	}
	closing, err := m.Close(ctx, name)
	if err != nil {
		return err
	}
	return closing()
}

// BenchmarkSoak makes 100,000 calls over 1,000 sessions, twenty at a time, and
// compares the footprint after the first tenth with that at the end.
// SOAK_SESSIONS gives another number. With fewer, the first tenth has not warmed up, so growth is only reported.
func BenchmarkSoak(b *testing.B) {
	const usual = 1000
	sessions, err := strconv.Atoi(cmp.Or(os.Getenv("SOAK_SESSIONS"), strconv.Itoa(usual)))
	if err != nil {
		b.Fatal("SOAK_SESSIONS: ", err)
	}
	site := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Content-Type", "text/html")
		_, _ = io.WriteString(w, map[string]string{"/": soakPage, "/item": "item"}[r.URL.Path])
	}))
	defer site.Close()
	m := session.NewManager(session.Config{Home: b.TempDir()})
	defer m.Stop()
	run := func(from, to int) footprint {
		var group sync.WaitGroup
		for lane := range 20 {
			group.Go(func() {
				for number := from + lane; number < to; number += 20 {
					if err := soakSession(m, site.URL, number); err != nil {
						b.Error(err)
					}
				}
			})
		}
		group.Wait()
		site.CloseClientConnections()
		return measure()
	}
	for b.Loop() {
		early, late := run(0, sessions/10), run(sessions/10, sessions)
		for unit, pair := range map[string][2]float64{
			"MiB": {early.mebibytes, late.mebibytes}, "goroutines": {early.goroutines, late.goroutines}, "descriptors": {early.descriptors, late.descriptors},
		} {
			b.ReportMetric(pair[0], unit+"-early")
			b.ReportMetric(pair[1], unit+"-late")
			if sessions >= usual && pair[1] > pair[0]*1.25+2 {
				b.Errorf("%s grew from %.0f to %.0f", unit, pair[0], pair[1])
			}
		}
	}
}
