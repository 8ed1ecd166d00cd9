package weburl

import (
	"reflect"
	"strings"
	"testing"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/japanese"
	"golang.org/x/text/encoding/unicode"
	"pgregory.net/rapid"

	"github.com/hesod/hesod/internal/fuzzseed"
)

var bases = []*URL{nil, MustParse("https://example.com/a/b?q#f"), MustParse("http://u:p@127.0.0.1:81/"), MustParse("about:blank")}

func checkFastPath(t interface{ Fatalf(string, ...any) }, input string) {
	for _, base := range bases {
		want, err := parseFully(input, base)
		if got := parseCanonical(input, base); got != nil && !reflect.DeepEqual(got, want) {
			t.Fatalf("%q against %v: the fast path gives %v, the standard %v (%v)", input, base, got, want, err)
		}
	}
}

func TestFastPathAgreesWithTheStandard(t *testing.T) {
	starts := []string{"", "http://", "https://a.com", "http://1.2.3.4", "//", "data:"}
	pieces := strings.Split(`/ // . .. ./ %2e % ? # @ : :80 :443 :0 :081 :99999 a b.c A 1 0x1 xn-- - _ \ ' " ^ | [ ] é`+"  \t `", " ")
	rapid.Check(t, func(t *rapid.T) {
		rest := strings.Join(rapid.SliceOfN(rapid.SampledFrom(append(pieces, " ")), 0, 5).Draw(t, "pieces"), "")
		for _, start := range starts {
			checkFastPath(t, start+rest)
			checkFastPath(t, start+rest+"/")
		}
	})
}

func FuzzParse(f *testing.F) {
	for _, seed := range []string{"https://a.com:8/x/y?z#w", "https://s}op\u0130.example/", "s}op\u0130.example", "http://10.0.0.1/", "../x", "data:text/html;a=\"b\";base64,YQ==", "blob:http://a/b", "http://a{b/"} {
		fuzzseed.Add(f, seed)
	}
	f.Fuzz(func(t *testing.T, input string) {
		checkFastPath(t, input)
		u, err := ParseEncoded(input, bases[1], japanese.ISO2022JP)
		if err != nil {
			return
		}
		for _, made := range []*URL{u, bases[1].With("host", input)} {
			if _, err := Parse(made.String(), nil); err != nil {
				t.Errorf("%s does not parse again: %v", made, err)
			}
		}
		if want := u.With("username", "").With("password", "").WithoutFragment(); u.IsHTTP() && u.Net().String() != want {
			t.Errorf("Net is %s, want %s", u.Net(), want)
		}
		if site := u.Site(); SiteOf(site) != site {
			t.Errorf("the site of %s is %s", site, SiteOf(site))
		}
		if mime, _, err := DecodeDataURL(u); err == nil && !strings.Contains(mime, "/") {
			t.Errorf("MIME type %q", mime)
		}
	})
}

func TestErrorsNameTheCauseButNoPassword(t *testing.T) {
	for input, want := range map[string]string{
		"http://me:hunter2@host:99999/":                          "port",
		"http://me:hunter2" + strings.Repeat("x", 1<<15) + "@h/": "longer than",
	} {
		if _, err := Parse(input, nil); err == nil || !strings.Contains(err.Error(), want) || strings.Contains(err.Error(), "hunter2") {
			t.Errorf("%.40s: %v", input, err)
		}
	}
}

func TestOriginAndSite(t *testing.T) {
	for _, c := range []struct {
		url, origin, site string
		trustworthy       bool
	}{
		{"https://u:p@a.b.example.co.uk:8/x", "https://a.b.example.co.uk:8", "https://example.co.uk", true},
		{"http://a.me.github.io/", "http://a.me.github.io", "http://me.github.io", false},
		{"http://a.example.com./", "http://a.example.com.", "http://example.com.", false},
		{"http://a..example.com/", "http://a..example.com", "http://example.com", false},
		{"http://127.0.0.2:81/", "http://127.0.0.2:81", "http://127.0.0.2", true},
		{"http://[::1]:81/", "http://[::1]:81", "http://[::1]", true},
		{"http://app.localhost/", "http://app.localhost", "http://app.localhost", true},
		{"http://intranet/", "http://intranet", "http://intranet", false},
		{"blob:https://a.example.com/id", "https://a.example.com", "https://example.com", true},
		{"data:,x", "null", "null", false},
	} {
		u := MustParse(c.url)
		if u.Origin() != c.origin || u.Site() != c.site || u.Trustworthy() != c.trustworthy {
			t.Errorf("%s: %s, %s, %v", c.url, u.Origin(), u.Site(), u.Trustworthy())
		}
	}
}

func TestParseEncoded(t *testing.T) {
	for _, c := range []struct {
		enc         encoding.Encoding
		input, want string
	}{
		{charmap.Windows1252, "/é?é=€&x=世 #é", "https://example.com/%C3%A9?%E9=%80&x=%26%2319990%3B%20#%C3%A9"},
		{japanese.ShiftJIS, "?q=世", "https://example.com/a/b?q=%90%A2"},
		{charmap.Windows1252, "ws://h/?é", "ws://h/?%C3%A9"},
		{unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM), "/?é", "https://example.com/?%C3%A9"},
		{unicode.UTF16(unicode.BigEndian, unicode.UseBOM), "/?é", "https://example.com/?%C3%A9"},
	} {
		if u, err := ParseEncoded(c.input, bases[1], c.enc); err != nil || u.String() != c.want {
			t.Errorf("%s in %v: %v, %v", c.input, c.enc, u, err)
		}
	}
}

func TestForms(t *testing.T) {
	want := []Pair{{"a", "b c+"}, {"", "="}, {"%zz;", ""}, {"a", "\uFFFD"}}
	if got := ParseForm("a=b+c%2B&&==&%zz;&a=%E2%82"); !reflect.DeepEqual(got, want) {
		t.Errorf("parsed %q", got)
	}
	if got := EncodeForm([]Pair{{"a b", "*~é"}, {}}); got != "a+b=*%7E%C3%A9&=" {
		t.Errorf("encoded %s", got)
	}
	rapid.Check(t, func(t *rapid.T) {
		pairs := rapid.SliceOfN(rapid.Make[Pair](), 1, 4).Draw(t, "pairs")
		if got := ParseForm(EncodeForm(pairs)); !reflect.DeepEqual(got, pairs) {
			t.Fatalf("came back as %q", got)
		}
	})
}

func TestDataURLs(t *testing.T) {
	for input, want := range map[string]string{
		"data:,a%20b?c#d":                             "text/plain;charset=US-ASCII a b?c",
		"data:;charset=x,%":                           "text/plain;charset=x %",
		"data:Text/HTML ; BASE64,Y Q":                 "text/html a",
		`data:a/b;X="1";x=2;bad;y=p q;z="\"";base64,`: `a/b;x=1;y="p q";z="\"" `,
		"data:nonsense;base64,YQ==":                   "text/plain;charset=US-ASCII a",
		"data:;base64,YQ=":                            "",
		"data:;base64,YWJjZ":                          "",
		"data:text/html":                              "",
		"about:blank,":                                "",
	} {
		mime, body, err := DecodeDataURL(MustParse(input))
		if (err != nil) != (want == "") || err == nil && mime+" "+string(body) != want {
			t.Errorf("%s: %q, %q, %v", input, mime, body, err)
		}
	}
}

func BenchmarkParse(b *testing.B) {
	for _, input := range []string{"https://news.example.com/item/view?id=123456", "/item/view?id=123456"} {
		for name, parse := range map[string]func(string, *URL) (*URL, error){"fast": Parse, "library": parseFully} {
			b.Run(name, func(b *testing.B) {
				for b.Loop() {
					if _, err := parse(input, bases[1]); err != nil {
						b.Fatal(err)
					}
				}
			})
		}
	}
}
