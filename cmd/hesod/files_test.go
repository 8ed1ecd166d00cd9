package main

import (
	"encoding/hex"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"lukechampine.com/blake3"

	"github.com/hesod/hesod/internal/hesodtest"
)

const uploadPage = `<form method=post enctype=multipart/form-data action=/take>
	<input type=file name=doc id=doc multiple hidden><button type=button onclick="doc.click()">Choose</button><button>Send</button></form>`

func TestUpload(t *testing.T) {
	t.Parallel()
	s, site := hesodtest.Open(t, routes{"/": uploadPage, "/take": "Thanks"})
	path := filepath.Join(s.Daemon.Dir, "rows.CSV")
	check(t, os.WriteFile(path, []byte("a,b\n"), 0o600))
	s.Call("upload", "selector", "#doc", "paths", []string{"missing"}).WantError("unreadable_file")
	own := filepath.Join(s.Daemon.Home, "own")
	check(t, os.WriteFile(own, nil, 0o600))
	s.Call("upload", "selector", "#doc", "paths", []string{own}).WantError("files_not_allowed")
	s.Call("upload", "selector", "#doc", "files", []params{{"name": "a", "base64": "!"}}).WantError("invalid_argument")
	s.Call("upload", "text", "Send", "paths", []string{path}).WantError("not_fillable")
	s.Call("upload", "text", "Choose", "paths", []string{path}).OK()
	s.Eval("doc.files[0].text()").Want(`"a,b\n"`)
	s.Call("upload", "selector", "#doc", "files", []params{}).OK()
	s.Eval("doc.files.length").Want("0")
	s.Call("upload", "selector", "#doc", "paths", []string{path}, "files", []params{{"name": "a\"\r\nb", "type": "x/y", "base64": "aGk="}}).OK()
	check(t, os.Remove(path))
	s.Call("click", "text", "Send").OK()
	site.WantHits("/take", 1)
	for _, part := range []string{"filename=\"rows.CSV\"\r\nContent-Type: text/csv\r\n\r\na,b\n", "filename=\"a%22%0D%0Ab\"\r\nContent-Type: x/y\r\n\r\nhi"} {
		wantEqual(t, part, strings.Contains(site.Last("/take").Body, part), true)
	}
	wantNotInPlat(t, s, s.Daemon.Dir)
}

func TestPlansReadFilesOnlyWhenAllowed(t *testing.T) {
	t.Parallel()
	site, sh := hesodtest.Serve(t, routes{"/": uploadPage, "/take": "Thanks"}), newShell(t)
	write := func(name, content string) {
		check(t, os.WriteFile(filepath.Join(sh.dir, name), []byte(content), 0o600))
	}
	write("note.txt", "hello")
	write("plan.json", `[{"verb": "open", "url": "`+site.URL+`"}, {"verb": "upload", "selector": "#doc", "paths": ["note.txt"]}, {"verb": "click", "text": "Send"}]`)
	sh.want(2, "--allow-files", "stamp", "plan.json")
	site.WantHits("/", 0)
	write("out.plat", sh.want(0, "aGVsbG8=", "stamp", "plan.json", "--allow-files", "--no-sign"))
	sh.want(0, `"op": "upload"`, "upload", site.URL, "--selector", "#doc", "--file", "note.txt")
	check(t, os.Remove(filepath.Join(sh.dir, "note.txt")))
	sh.want(0, "Thanks", "run", "out.plat")
	site.WantHits("/take", 1)
}

func TestDownloads(t *testing.T) {
	t.Parallel()
	attachment := func(name string) any {
		return hesodtest.Respond(200, "a,b\n", "Content-Type: text/csv", "Content-Disposition: attachment; "+name)
	}
	s, site := hesodtest.Open(t, routes{
		"/": `<title>Files</title><a href=/plain>plain</a><a href=/up target=_blank>up</a><a href=/star>star</a><a href=/loose>loose</a><a href=/gone download>gone</a>
			<a href="data:text/csv,a%2Cb%0A" download="..\\.profile">data</a>
			<button onclick="const a = document.createElement('a'); a.href = window.URL.createObjectURL(new Blob(['a,b\n'], {type: 'text/csv'}));
				a.download = 'made.csv'; a.click(); window.URL.revokeObjectURL(a.href)">blob</button>`,
		"/plain": attachment(`filename="r.csv"`), "/up": attachment(`filename="../../r.csv"`),
		"/star": attachment(`filename*=UTF-8''%C3%A9%0A.csv`), "/loose": attachment(`filename=my rows.csv`),
	})
	sum, dir := blake3.Sum256([]byte("a,b\n")), filepath.Join(s.Daemon.Home, "downloads")
	links := [][2]string{{"plain", "r.csv"}, {"up", "r-2.csv"}, {"star", "é_.csv"}, {"loose", "my rows.csv"}, {"data", "profile"}, {"blob", "made.csv"}}
	for _, link := range links {
		path := filepath.Join(dir, link[1])
		s.Call("click", "text", link[0]).Want(`{"navigated": false, "stayed": "download", "downloads": [
			{"path": ` + strconv.Quote(path) + `, "type": "text/csv", "size": 4, "hash": "blake3:` + hex.EncodeToString(sum[:]) + `"}]}`)
		content, err := os.ReadFile(path)
		check(t, err)
		wantEqual(t, path, string(content), "a,b\n")
	}
	s.Call("click", "text", "gone").Want(`{"nav_error": "*404*", "downloads": "(absent)"}`)
	s.Call("read").Want(`{"title": "Files"}`)
	wantNotInPlat(t, s, dir)
	check(t, s.Daemon.Replay(s.Call("session.stamp")))
	written, err := os.ReadDir(dir)
	check(t, err)
	wantEqual(t, "files after a replay", len(written), len(links))

	s.Daemon.NewSession("download_dir", "mine").Call("open", "url", site.URL+"/plain").Want(`{"downloads": [{"path": "*mine*r.csv"}]}`)
	output := newShell(t).want(0, "saved ", "open", site.URL+"/plain")
	wantEqual(t, "a path in a signed result", strings.Contains(output, `"path": "`+os.TempDir()), false)
}
