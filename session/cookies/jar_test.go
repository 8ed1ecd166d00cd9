package cookies

import (
	"encoding/json"
	"fmt"
	"reflect"
	"strings"
	"testing"
	"time"

	"pgregory.net/rapid"

	"github.com/hesod/hesod/internal/fuzzseed"
	"github.com/hesod/hesod/internal/weburl"
)

var start = time.Date(2026, 1, 1, 0, 0, 0, 0, time.UTC)

const secure, plain = "https://www.example.com/dir/page", "http://www.example.com/dir/page"

func at(url string) Context { return Context{URL: weburl.MustParse(url), Now: start} }

func TestSetThenGet(t *testing.T) {
	for _, c := range []struct{ from, lines, to, want string }{
		{secure, ` a = "b c" ; unknown`, secure, `a="b c"`},
		{secure, "bare|=|", secure, "bare"},
		{secure, "a=b\x00c", secure, ""},
		{secure, "a=" + strings.Repeat("x", 4096), secure, ""},
		{secure, "a=1; Path=/" + strings.Repeat("x", 1024), secure, "a=1"},
		{secure, "a=1; Path=/|b=2|c=3|b=2|c=4|d=5", secure, "b=2; c=4; d=5; a=1"},
		{secure, "a=1|b=2|a=3", secure, "b=2; a=3"},
		{secure, "a=1|b=2; Path=/", "https://www.example.com/directory", "b=2"},
		{secure, "a=1|b=2; Domain=.EXAMPLE.com|c=3; Domain=www.example.com", "https://x.www.example.com/dir", "b=2; c=3"},
		{secure, "a=1; Domain=com|b=2; Domain=ample.com|c=3; Domain=x.www.example.com", secure, ""},
		{"https://me.github.io/", "a=1; Domain=github.io", "https://me.github.io/", ""},
		{"https://github.io/", "a=1; Domain=github.io", "https://github.io/", "a=1"},
		{"https://github.io/", "a=1; Domain=github.io", "https://me.github.io/", ""},
		{"http://127.0.0.1:1/", "a=1; Domain=127.0.0.1; Secure|b=2; Domain=0.0.1", "http://127.0.0.1:2/", "a=1"},
		{secure, "a=1; Secure|b=2", plain, "b=2"},
		{plain, "a=1; Secure", secure, ""},
		{secure, "a=1; SameSite=None|b=2; SameSite=None; Secure", secure, "b=2"},
		{secure, "__Secure-a=1|__secure-b=2; Secure|=__Secure-c=3; Secure|__Http-d=4; Secure", secure, "__secure-b=2"},
		{secure, "__Host-a=1; Secure|__Host-b=2; Secure; Path=/; Domain=example.com|__Host-c=3; Secure; Path=/", secure, "__Host-c=3"},
		{secure, "a=1|a=; Max-Age=0|b=2|b=; Expires=Thu, 01 Jan 1970 00:00:00 GMT", secure, ""},
		{secure, "a=1; Max-Age=5; Expires=1 Jan 1999 0:0:0|b=2; Max-Age=-x|c=3; Max-Age=-99999999999999999999", secure, "a=1; b=2"},
		{"data:,x", "a=1", "data:,x", ""},
	} {
		jar := New()
		for line := range strings.SplitSeq(c.lines, "|") {
			jar.Set(at(c.from), line)
		}
		if got := Header(jar.Get(at(c.to))); got != c.want {
			t.Errorf("%.80q from %s: %s gets %q, want %q", c.lines, c.from, c.to, got, c.want)
		}
	}
}

func TestProtectedCookiesStay(t *testing.T) {
	jar, script := New(), at(secure)
	script.Script = true
	jar.Set(at(secure), "h=1; HttpOnly")
	jar.Set(at(secure), "s=1; Secure")
	if jar.Set(script, "h=2") || jar.Set(script, "h=; Max-Age=0") || jar.Set(script, "new=1; HttpOnly") {
		t.Error("a script wrote an HttpOnly cookie")
	}
	if jar.Set(at(plain), "s=2") || jar.Set(at(plain), "s=2; Domain=example.com; Path=/dir/page") {
		t.Error("an insecure page shadowed a Secure cookie")
	}
	if sent, seen := Header(jar.Get(at(secure))), Header(jar.Get(script)); sent != "h=1; s=1" || seen != "s=1" {
		t.Errorf("sent %q, and a script sees %q", sent, seen)
	}
}

func TestSameSite(t *testing.T) {
	lines := []string{"d", "l; SameSite=lax", "s; SameSite=Strict", "n; SameSite=None; Secure"}
	for _, c := range []struct {
		context   Context
		after     time.Duration
		sent, set string
	}{
		{Context{Method: "POST"}, time.Hour, "dlsn", "dlsn"},
		{Context{CrossSite: true}, 0, "n", "n"},
		{Context{CrossSite: true, Script: true, TopLevelNavigation: true}, 0, "n", "n"},
		{Context{CrossSite: true, TopLevelNavigation: true}, time.Hour, "dln", "dlsn"},
		{Context{CrossSite: true, TopLevelNavigation: true, Method: "POST"}, time.Minute, "dn", "dlsn"},
		{Context{CrossSite: true, TopLevelNavigation: true, Method: "POST"}, 3 * time.Minute, "n", "dlsn"},
	} {
		c.context.URL, c.context.Now = weburl.MustParse(secure), start.Add(c.after)
		jar, sent, set := New(), "", ""
		for _, line := range lines {
			jar.Set(at(secure), line[:1]+"="+line)
			if New().Set(c.context, line) {
				set += line[:1]
			}
		}
		for _, cookie := range jar.Get(c.context) {
			sent += cookie.Name
		}
		if sent != c.sent || set != c.set {
			t.Errorf("%+v: sent %q, set %q", c.context, sent, set)
		}
	}
}

func TestLifetime(t *testing.T) {
	jar := New()
	for _, line := range []string{"a=1; Max-Age=60", "b=2; Max-Age=99999999999999999999", "c=3; Expires=1 Jan 9999 0:0:0", "d=4"} {
		jar.Set(at(secure), line)
	}
	for after, want := range map[time.Duration]string{
		59 * time.Second: "a=1; b=2; c=3; d=4", maxLifetime - 1: "b=2; c=3; d=4", maxLifetime: "d=4",
	} {
		later := at(secure)
		later.Now = start.Add(after)
		if got, all := Header(jar.Get(later)), Header(jar.All(later.Now)); got != want || all != want {
			t.Errorf("after %v: %q, %q", after, got, all)
		}
	}
}

func TestDates(t *testing.T) {
	for text, want := range map[string]string{
		"Wed, 09 Jun 2021 10:18:14 GMT":     "2021-06-09 10:18:14",
		"Wednesday, 9-JUNE-69 1:2:3pm PST":  "2069-06-09 01:02:03",
		"Sun Nov  6 08:49:37 70":            "1970-11-06 08:49:37",
		"2024 29th Feb 00:00:00":            "2024-02-29 00:00:00",
		"29 Feb 2023 00:00:00":              "",
		"1 Jan 1600 00:00:00":               "",
		"1 Jan 2020 00:60:00":               "",
		"1 Jan 2020":                        "",
		"Wed, 009 Jun 2021 10:18:14 123456": "",
	} {
		if date, ok := parseDate(text); ok != (want != "") || ok && date.Format(time.DateTime) != want {
			t.Errorf("%q: %v, %v", text, date, ok)
		}
	}
}

func TestEvictionSparesSecureAndUsedCookies(t *testing.T) {
	jar := New()
	jar.Set(at(secure), "secure=1; Secure; Path=/s")
	jar.Set(at(secure), "used=1; Path=/u")
	later := at("https://www.example.com/u")
	later.Now = start.Add(time.Second)
	jar.Get(later)
	for i := range maxPerSite - 1 {
		jar.Set(at(fmt.Sprintf("http://h%d.example.com/", i)), fmt.Sprint("c", i, "=1"))
	}
	if all := jar.All(start); len(all) != keptPerSite || Header(all[:3]) != "secure=1; used=1; c31=1" {
		t.Errorf("%d cookies, starting %s", len(all), Header(all[:3]))
	}
	for i := range maxInJar - keptPerSite + 1 {
		jar.Set(at(fmt.Sprintf("http://site%d.test/", i)), "x=1")
	}
	if all := jar.All(start); len(all) != keptInJar || Header(all[:3]) != "secure=1; used=1; x=1" {
		t.Errorf("%d cookies, starting %s", len(all), Header(all[:3]))
	}
}

func restored(t interface{ Fatal(...any) }, jar *Jar, now time.Time) *Jar {
	var cookies []Cookie
	data, err := json.Marshal(jar.All(now))
	if err == nil {
		err = json.Unmarshal(data, &cookies)
	}
	if err != nil {
		t.Fatal(err)
	}
	jar = New()
	jar.Restore(cookies)
	return jar
}

func TestCheckpointsChangeNothing(t *testing.T) {
	urls := rapid.SampledFrom([]string{secure, plain, "https://example.com/", "http://localhost/"})
	pairs := rapid.SampledFrom([]string{"a=1", "a=2", "b=\xff%", "bare"})
	attributes := rapid.SliceOfN(rapid.SampledFrom([]string{";Secure", ";HttpOnly", ";Path=/", ";Domain=example.com", ";Max-Age=2", ";Max-Age=0"}), 0, 3)
	rapid.Check(t, func(t *rapid.T) {
		straight, interrupted := New(), New()
		for step := range 20 {
			c := at(urls.Draw(t, "url"))
			c.Now, c.Script = start.Add(time.Duration(step)*time.Second), rapid.Bool().Draw(t, "script")
			line := pairs.Draw(t, "pair") + strings.Join(attributes.Draw(t, "attributes"), "")
			interrupted = restored(t, interrupted, c.Now)
			if straight.Set(c, line) != interrupted.Set(c, line) || Header(straight.Get(c)) != Header(interrupted.Get(c)) ||
				!reflect.DeepEqual(straight.All(c.Now), interrupted.All(c.Now)) {
				t.Fatalf("%v\n%v", straight.All(c.Now), interrupted.All(c.Now))
			}
		}
	})
}

func FuzzSet(f *testing.F) {
	fuzzseed.Add(f, "a=b; Domain=example.com; Path=/; Expires=Wed, 09 Jun 2031 10:18:14 GMT; Max-Age=5; SameSite=None; Secure")
	f.Fuzz(func(t *testing.T, line string) {
		jar := New()
		jar.Set(at(secure), line)
		if strings.ContainsAny(Header(jar.All(start)), ";\r\n\x00") || jar.Get(at("https://other.com/dir/page")) != nil {
			t.Errorf("escaped its bounds: %+v", jar.All(start))
		}
		if got := restored(t, jar, start).All(start); !reflect.DeepEqual(got, jar.All(start)) {
			t.Errorf("restored as %+v", got)
		}
	})
}
