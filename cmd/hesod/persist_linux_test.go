package main

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"golang.org/x/sys/unix"

	"github.com/hesod/hesod/internal/hesodtest"
)

func persistedCounter(t *testing.T, options hesodtest.Options) (s *hesodtest.Session, site *hesodtest.Site, file string) {
	t.Helper()
	site = hesodtest.Serve(t, hesodtest.Routes{"/": counterPage, "/add": "ok", "/large": strings.Repeat("<p>filler", 40_000)})
	d := hesodtest.StartWith(t, options)
	d.Call("session.new", "name", "../work", "persist", true).OK()
	s = &hesodtest.Session{Daemon: d, ID: "../work"}
	s.Call("open", "url", site.URL).OK()
	s.Call("click", "selector", "button").OK()
	files, _ := filepath.Glob(filepath.Join(d.Home, "sessions", "*"))
	if len(files) != 1 {
		t.Fatalf("the state folder has %v", files)
	}
	return s, site, files[0]
}

func editFile(t *testing.T, path string, edit func([]byte) []byte) {
	t.Helper()
	data, err := os.ReadFile(path)
	if err == nil {
		err = os.WriteFile(path, edit(data), 0o600)
	}
	if err != nil {
		t.Fatal(err)
	}
}

func TestAPersistedSessionOutlivesItsDaemonUntilItIsClosed(t *testing.T) {
	s, site, file := persistedCounter(t, hesodtest.Options{})
	d, id := s.Daemon, s.Daemon.Call("session.list").Text("sessions.0.session_id")
	if info, err := os.Stat(file); err != nil || info.Mode() != 0o600 {
		t.Errorf("the file is %v, %v", info, err)
	}
	d.Kill()
	d.Restart()
	d.Call("session.list").Want(`{"sessions": [{"session_id": "` + id + `", "name": "../work", "persist": true, "asleep": true}]}`)
	d.Call("session.new", "name", "../work").WantError("session_exists")
	wantCount(s, 1)
	s.Call("click", "ref", "@e0").OK()
	d.Restart()
	wantCount(&hesodtest.Session{Daemon: d, ID: id}, 2)
	site.WantHits("/", 1)
	site.WantHits("/add", 2)

	closing, again := s.Send("session.close"), d.Send("session.new", "name", "../work", "persist", true)
	closing.Wait().OK()
	again.Wait().OK()
	s.Call("read").WantError("no_active_page")
	s.Call("session.close").OK()
	if _, err := os.Stat(file); !os.IsNotExist(err) {
		t.Errorf("after session.close the file gives %v", err)
	}
}

func TestATornLastWriteIsDropped(t *testing.T) {
	for name, tear := range map[string]func([]byte) []byte{
		"cut short":   func(data []byte) []byte { return data[:len(data)-7] },
		"garbled":     func(data []byte) []byte { return append(data[:len(data)-7], "garbage"...) },
		"zero filled": func(data []byte) []byte { return append(data[:len(data)-7], make([]byte, 4096)...) },
	} {
		t.Run(name, func(t *testing.T) {
			s, _, file := persistedCounter(t, hesodtest.Options{})
			s.Eval("window.torn = true").OK()
			s.Daemon.Kill()
			editFile(t, file, tear)
			s.Daemon.Restart()
			s.Eval("[count, window.torn]").Want(`[1, null]`)
			s.Call("click", "selector", "button").OK()
			s.Daemon.Restart()
			wantCount(s, 2)
		})
	}
}

func TestADamagedOrNewerFileIsRefusedAndLeftAlone(t *testing.T) {
	for code, damage := range map[string]func([]byte) []byte{
		"session_corrupt":     func(data []byte) []byte { return []byte(strings.Replace(string(data), "<button>", "<BUTTON>", 1)) },
		"unsupported_version": func(data []byte) []byte { data[len("hesod session\n")] = 99; return data },
	} {
		s, _, file := persistedCounter(t, hesodtest.Options{})
		s.Daemon.Kill()
		editFile(t, file, damage)
		before, _ := os.ReadFile(file)
		s.Daemon.Restart()
		s.Call("read").WantError(code)
		s.Daemon.Kill()
		if after, _ := os.ReadFile(file); string(after) != string(before) {
			t.Errorf("%s: the file was changed", code)
		}
	}
}

func TestAFullDiskSendsNothingAndLosesNothing(t *testing.T) {
	s, site, file := persistedCounter(t, hesodtest.Options{})
	info, _ := os.Stat(file)
	allow := func(size uint64) {
		if err := unix.Prlimit(s.Daemon.PID(), unix.RLIMIT_FSIZE, &unix.Rlimit{Cur: size, Max: unix.RLIM_INFINITY}, nil); err != nil {
			t.Fatal(err)
		}
	}
	allow(uint64(info.Size()) + 10)
	s.Call("eval", "js", "void fetch('/add?unsaved', {method: 'POST'})").WantError("disk_full")
	s.Call("read").WantError("disk_full")
	site.WantHits("/add", 1)
	allow(unix.RLIM_INFINITY)
	s.Call("click", "selector", "button").OK()

	info, _ = os.Stat(file)
	allow(uint64(info.Size()) + 10)
	s.Call("click", "selector", "button").WantError("disk_full")
	s.Daemon.Kill()
	s.Daemon.Restart()
	wantCount(s, 2)
	site.WantHits("/add", 2)
}

func TestTwoDaemonsShareAStateFolder(t *testing.T) {
	s, _, _ := persistedCounter(t, hesodtest.Options{})
	second := hesodtest.StartWith(t, hesodtest.Options{Env: []string{"HESOD_HOME=" + s.Daemon.Home}})
	same := &hesodtest.Session{Daemon: second, ID: s.ID}
	same.Call("read").WantError("session_locked")
	second.Call("session.new", "name", s.ID, "persist", true).WantError("session_exists")
	s.Call("click", "selector", "button").OK()
	s.Daemon.Kill()
	wantCount(same, 2)
}

func TestComingBackReadsOnlyTheCurrentDocument(t *testing.T) {
	s, site, file := persistedCounter(t, hesodtest.Options{})
	for range 3 {
		s.Call("navigate", "url", site.URL+"/large").OK()
	}
	s.Call("navigate", "url", site.URL+"/?last").OK()
	s.Daemon.Kill()
	// Were an earlier page read or run again, its checksum would fail.
	editFile(t, file, func(data []byte) []byte { return []byte(strings.ReplaceAll(string(data), "<p>filler", "<p>ruined")) })
	s.Daemon.Restart()
	s.Eval("[location.search, document.cookie, localStorage.count, history.length]").Want(`["?last", "count=1", "1", 3]`)
	s.Daemon.Kill()
}

func TestAForkIsIndependent(t *testing.T) {
	s, site := hesodtest.Open(t, hesodtest.Routes{"/": counterPage, "/add": "ok"})
	s.Call("click", "selector", "button").OK()
	forking, copied := s.Send("session.fork", "name", "copy"), &hesodtest.Session{Daemon: s.Daemon, ID: "copy"}
	copied.Call("click", "ref", "@e0").OK()
	forking.Wait().WantKeys("session_id")
	wantCount(copied, 2)
	wantCount(s, 1)
	if draw := "crypto.randomUUID()"; s.Eval(draw).JSON("") == copied.Eval(draw).JSON("") {
		t.Error("a fork drew the same UUID as its parent")
	}
	s.Call("session.close").OK()
	wantCount(copied, 2)
	site.WantHits("/", 1)
}

func TestAnIdleSessionSleepsAndWakes(t *testing.T) {
	persisted, site, _ := persistedCounter(t, hesodtest.Options{Env: []string{"HESOD_LIMIT_IDLE_TIME=50ms"}})
	d := persisted.Daemon
	passing := d.NewSession()
	passing.Call("open", "url", site.URL+"/?passing").OK()
	passing.Call("click", "selector", "button").OK()
	hesodtest.Eventually(t, "both to sleep", func() bool { return !strings.Contains(d.Call("session.list").JSON(""), `"asleep":false`) })
	wantCount(persisted, 1)
	wantCount(passing, 1)
	site.WantHits("/", 2)
	site.WantHits("/add", 2)
}
