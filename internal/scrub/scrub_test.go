package scrub

import (
	"bytes"
	"crypto/sha256"
	"encoding/base64"
	"encoding/hex"
	"encoding/json"
	"flag"
	"fmt"
	"html"
	"net/url"
	"regexp"
	"strings"
	"testing"

	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/japanese"
	"pgregory.net/rapid"

	"github.com/hesod/hesod/internal/fuzzseed"
)

func TestMain(m *testing.M) {
	_ = flag.Set("rapid.seed", "1") // the command line still overrides it
	m.Run()
}

// codec is a spelling that a server or a page might give a text.
type codec struct {
	name   string
	encode func(string) string
	decode func(string) (string, error)
}

func radixCodec(name string, encode func([]byte) string, decode func(string) ([]byte, error)) codec {
	return codec{name, func(s string) string { return encode([]byte(s)) }, func(s string) (string, error) {
		decoded, err := decode(s)
		return string(decoded), err
	}}
}

var codecs = []codec{
	{"query", url.QueryEscape, url.QueryUnescape},
	{"path", url.PathEscape, url.PathUnescape},
	{"html", html.EscapeString, func(s string) (string, error) { return html.UnescapeString(s), nil }},
	{"json", func(s string) string {
		quoted, _ := json.Marshal(s)
		return string(quoted)
	}, func(s string) (text string, err error) { return text, json.Unmarshal([]byte(s), &text) }},
	radixCodec("base64", base64.StdEncoding.EncodeToString, base64.StdEncoding.DecodeString),
	radixCodec("base64url", base64.RawURLEncoding.EncodeToString, base64.RawURLEncoding.DecodeString),
	radixCodec("hex", hex.EncodeToString, hex.DecodeString),
}

func TestASecretIsReplacedUnderAnyTwoSpellings(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		value := rapid.StringMatching(`[a-z]{3}[a-zA-Z0-9"'<>&%\\/+=?#;]{4,12}[0-9][A-Z]{2}`).Draw(t, "password")
		before, after := rapid.StringMatching(`[a-z:]{0,5}`).Draw(t, "before"), rapid.StringMatching(`[a-z:]{0,5}`).Draw(t, "after")
		layers := rapid.SliceOfN(rapid.SampledFrom(codecs), 0, 2).Draw(t, "spellings")
		var table Table
		table.Add(value, Password)
		text := before + value + after
		for _, layer := range layers {
			text = layer.encode(text)
		}
		text = table.RewriteString(text, Strict)
		if found := table.Find([]byte(text), Strict); found != nil {
			t.Fatalf("%q still holds the secret", text)
		}
		for i := range layers {
			var err error
			if text, err = layers[len(layers)-1-i].decode(text); err != nil {
				t.Fatal(err)
			}
		}
		if want := before + table.Lookup(value).StandIn + after; text != want {
			t.Fatalf("decoded to %q, want %q", text, want)
		}
	})
}

func TestAStandInKeepsOnlyTheShape(t *testing.T) {
	classes := func(s string) string {
		for class, members := range map[string]string{"a": `[a-z]`, "A": `[A-Z]`, "0": `[0-9]`, "!": `[!-,@]`} {
			s = regexp.MustCompile(members).ReplaceAllString(s, class)
		}
		return s
	}
	rapid.Check(t, func(t *rapid.T) {
		value := rapid.StringMatching(`[a-z]{12}[a-zA-Z0-9!-,]{0,20}`).Draw(t, "password")
		if a, b := Shape(value), Shape(value); a == value || a == b || classes(a) != classes(value) {
			t.Fatalf("%q gave %q and %q", value, a, b)
		}
	})
}

func TestFitMeetsARule(t *testing.T) {
	rule := regexp.MustCompile(`^key-[a-f]{20}#$`)
	const value = "key-abcdefabcdefabcdefab#"
	if standIn := Fit(value, rule.MatchString); standIn == value || !rule.MatchString(standIn) {
		t.Errorf("got %q", standIn)
	}
}

func TestOtherCharsets(t *testing.T) {
	for value, spell := range map[string]func(string) string{
		"pässwörd-1": inCharset(charmap.Windows1252), "ひみつのことば1": inCharset(japanese.ShiftJIS),
		"plain-ascii-1": inCharset(wideCharsets[0]), "wide-äscii-2": inCharset(wideCharsets[1]),
	} {
		var table Table
		table.Add(value, Password)
		want := spell("<p>" + table.Lookup(value).StandIn + "</p>")
		if got := table.RewriteString(spell("<p>"+value+"</p>"), Strict); got != want {
			t.Errorf("%s: got %q, want %q", value, got, want)
		}
	}
}

func TestCommonValuesAreReplacedOnlyAsThatSecret(t *testing.T) {
	var table Table
	table.Add("demo", Password, "p").StandIn = "XXXX"
	table.Add("password", Password).StandIn = "YYYY"
	table.CollectCookie("lang=en; Path=/")
	table.Add("en", Incidental).StandIn = "ZZ"
	for _, text := range []string{
		`a demo of <html lang=en> and <p lang="en">, /?lang=en, {"user":"demo"}, demonstration`,
		`<input type="password" name="password"><label for="password">password</label> send({password: password})`,
		`user=demo&password=XXXX&p=XXXX`, `{"password":"XXXX"} {"newPassword": "YYYY"}`,
		`<input type="password" class="a" value="XXXX">`, `<b>Password</b>: <i>XXXX</i>`, `the password is XXXX.`,
		`<password>XXXX</password>`, `document.cookie = "lang=ZZ; path=/"`, `Cookie: a=1; lang=ZZ`, `?password=YYYY`,
	} {
		live := strings.NewReplacer("XXXX", "demo", "YYYY", "password", "ZZ", "en").Replace(text)
		if got := table.RewriteString(live, Strict); got != text {
			t.Errorf("got  %s\nwant %s", got, text)
		}
	}
}

func TestAJWTStaysReadable(t *testing.T) {
	encode := base64.RawURLEncoding.EncodeToString
	for _, signature := range []string{"c2lnbmF0dXJlLWNhbmFyeQ", "sig", ""} {
		token := encode([]byte(`{"alg":"HS256"}`)) + "." + encode([]byte(`{"name":"Ada","sid":"9f86d081884c7d659a2f"}`)) + "." + signature
		var table Table
		table.CollectBody("application/json", []byte(`{"anything":"`+token+`"}`), Received)
		parts := strings.Split(table.RewriteString(token, Strict), ".")
		claims, _ := base64.RawURLEncoding.DecodeString(parts[1])
		if !regexp.MustCompile(`^{"name":"Ada","sid":"[0-9a-f]{20}"}$`).Match(claims) || bytes.Contains(claims, []byte("9f86d081")) || parts[2] == signature {
			t.Errorf("signature %q: got claims %s and signature %q", signature, claims, parts[2])
		}
	}
}

func TestWhatIsCollected(t *testing.T) {
	var table Table
	table.Collect(URLFields("https://ada:pw@a.test/?code=US&api_key=k-canary-1#access_token=t-canary-2"), Sent)
	table.CollectBody("", []byte(`{"token_type":"Bearer","password":"Enter it","data":{"refreshToken":"r-canary-3"}}`), Received)
	table.CollectBody("text/html", []byte(`<meta name="csrf-token" content="m3t4-canary-value-4"> <script>a={key:"getDerivedStateFromProps"}</script>`), Received)
	table.CollectHeader("authorization", "Token abc", Sent)
	table.CollectHeader("access-control-allow-credentials", "true", Received)
	table.CollectStored("user", `{"name":"Ada","jwt":"s-canary-5"}`)
	var got []string
	for _, s := range table.secrets {
		got = append(got, s.Value)
	}
	if want := "pw k-canary-1 t-canary-2 r-canary-3 m3t4-canary-value-4 abc s-canary-5"; strings.Join(got, " ") != want {
		t.Errorf("got %q, want %s", got, want)
	}
}

func TestDerivedValuesAreLearnedAndWordsAreNot(t *testing.T) {
	var table Table
	const live, replayed = "0b9c2625-dc21-4ef0-9f6a-d4f4c5a1a3b1", "7d793037-a076-4186-a74b-0282f2f435e7"
	if !table.ReconcileFields(URLFields("/cart/"+live+"/edit"), URLFields("/cart/"+replayed+"/edit")) {
		t.Error("an id was taken for a difference")
	}
	if got := table.RewriteString(`{"id":"`+live+`"}`, Strict); got != `{"id":"`+replayed+`"}` {
		t.Errorf("the echo became %s", got)
	}
	if table.ReconcileFields(URLFields("/order/approved"), URLFields("/order/rejected")) || table.Reconcile("You may", "You may not") {
		t.Error("a difference was taken for a derived value")
	}
}

func TestShortRandomIDsAreLearnedAndEncodedWordsAreNot(t *testing.T) {
	for live, replayed := range map[string]string{"8LDqZI8=": "zeJ11MU=", "/ab+cdw=": "qrstuvw=", "abcdeg==": "+/+/+w=="} {
		var table Table
		if !table.Reconcile(live, replayed) || table.RewriteString(`[id="`+live+`"]`, Strict) != `[id="`+replayed+`"]` {
			t.Errorf("%s was not learned", live)
		}
	}
	if new(Table).Reconcile("dHJ1ZQ==", "bnVsbA==") {
		t.Error("true and null were taken for random bytes")
	}
}

func TestRandomCodesAreFoundAndNamesAreNot(t *testing.T) {
	found := func(value string, source Source) bool {
		var table Table
		table.Collect([]Field{{"code", value}}, source)
		return table.Len() > 0
	}
	const draws = 20000
	missed := map[Source]int{}
	for i := range draws {
		sum := sha256.Sum256(fmt.Append(nil, i))
		for _, source := range []Source{Sent, Received} {
			if !found(base64.RawURLEncoding.EncodeToString(sum[:]), source) {
				missed[source]++
			}
		}
	}
	if missed[Sent] > 0 || missed[Received] > draws/1000 {
		t.Errorf("missed %d that were sent and %d that were received", missed[Sent], missed[Received])
	}
	for _, name := range []string{"InvalidParameterValueException", "XMLHttpRequestEventTarget", "ERR_CONNECTION_TIMED_OUT", "WEBGL_compressed_texture"} {
		if found(name, Received) {
			t.Errorf("%s was taken for a secret", name)
		}
	}
	if found("temporarily_unavailable", Sent) {
		t.Error("an error's name was taken for a secret")
	}
}

func TestALearnedValueIsEscapedForAQuery(t *testing.T) {
	const replayed = "x9+Qw3/r7Lp0Zk2m"
	for _, live := range []string{"a1B2c3D4e5F6g7H8", "a1B2c3/4e5F6g7H8", "a1B2c3+4e5F6g7H8"} {
		var table Table
		table.ReconcileFields([]Field{{"h", live}}, []Field{{"h", replayed}})
		echo, _ := url.Parse(table.RewriteString("/?got="+url.QueryEscape(live), Strict))
		if got := echo.Query().Get("got"); got != replayed {
			t.Errorf("%s came back as %s", live, got)
		}
	}
}

func FuzzRewrite(f *testing.F) {
	fuzzseed.Add(f, "p&ss\\w%41rd", `{"a":"p\u0026ss\\w%41rd","token":"eyJhbGciOiJub25lIn0.eyJhIjoxfQ."}`)
	fuzzseed.Add(f, "48151623424815162000", "")
	fuzzseed.Add(f, "é", "password=%C3%A9&#233;\\u00e9 w6k= <a value='é'>")
	f.Fuzz(func(t *testing.T, value, text string) {
		var table Table
		s := table.Add(value, Password)
		table.CollectBody("", []byte(text), Sent)
		table.CollectCookie(text)
		table.RewriteCookie(text)
		rewritten := table.RewriteString(text+" "+value, Strict)
		common := len(value) < 16 && strings.Trim(value, digits) == "" && isRoundNumber(value)
		if s != nil && opaque(value) && !common && strings.HasSuffix(rewritten, " "+value) {
			t.Errorf("%q still ends in %q", rewritten, value)
		}
		if json.Valid([]byte(text)) && !json.Valid(table.RewriteJSON([]byte(text), Loose)) {
			t.Errorf("%q is JSON no more", text)
		}
		table.ReconcileFields(URLFields(text), URLFields(value))
	})
}

func BenchmarkRewrite(b *testing.B) {
	script := []byte(strings.Repeat(`function getDerivedState(e,t){return e.memoizedProps===t?"a\n":e.stateNode&&t%10}`, 10_000))
	for _, count := range []int{1, 10_000} {
		var table Table
		for range count {
			table.Add(Shape("canary-1234-abcdefgh"), Token)
		}
		table.shape()
		b.Run(fmt.Sprint(count, " secrets"), func(b *testing.B) {
			b.SetBytes(int64(len(script)))
			for b.Loop() {
				table.Rewrite(script, Strict)
			}
		})
	}
}
