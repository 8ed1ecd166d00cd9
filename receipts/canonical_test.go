package receipts

import (
	"bytes"
	"encoding/base64"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"
	"unicode/utf16"

	"github.com/cyberphone/json-canonicalization/go/src/webpki.org/jsoncanonicalizer"
	"golang.org/x/text/encoding/unicode"
	"pgregory.net/rapid"

	"github.com/hesod/hesod/internal/fuzzseed"
	"github.com/hesod/hesod/internal/sharedtest"
)

func nested(depth int) string { return strings.Repeat("[", depth) + strings.Repeat("]", depth) }

var canonicalForms = map[string]string{
	" null\r\n":                                                     "null",
	`[-0, 4.50, 1e30, 0.0000001, 1E2, -1]`:                          `[0,4.5,1e+30,1e-7,100,-1]`,
	`[9007199254740993, 1e-999]`:                                    `[9007199254740992,0]`,
	`"\u003c\/\u001F\u000a\u2028\ufffd"`:                            "\"</\\u001f\\n\u2028\ufffd\"",
	`{"\uffff":1,"\ud83d\ude00":2,"\n":3}`:                          "{\"\\n\":3,\"😀\":2,\"\uffff\":1}",
	`{"b":{"d":[{"z":1,"y":2},{"b":{},"a":[]}],"c":0},"a":{"a":1}}`: `{"a":{"a":1},"b":{"c":0,"d":[{"y":2,"z":1},{"a":[],"b":{}}]}}`,
	nested(MaxDepth):                                                nested(MaxDepth),
}

var refusals = map[string]string{
	"":                             "line 1, column 1: expected a value, but the input ends",
	"{\"a\":1,\n \"\\u0061\":2}":   `line 2, column 2: repeated key "a"`,
	`[{"b":1,"a":2,"b":3}]`:        `column 15: repeated key "b"`,
	`"\ud800"`:                     `lone surrogate \ud800`,
	`"\udc00\ud800"`:               `lone surrogate \udc00`,
	`"\ud800\u0041"`:               `lone surrogate \ud800`,
	"\"é and a long tail \xff\"":   "column 20: invalid UTF-8",
	"\"\xed\xa0\x80\"":             "invalid UTF-8",
	"\xff":                         "invalid UTF-8",
	"{}\n\n{}":                     "line 3, column 1: data after",
	"1\x00":                        "data after",
	"01":                           "data after",
	nested(MaxDepth + 1):           "deeper than 4096",
	"[1,]":                         "expected a value, found ']'",
	"[1 2]":                        "expected ',' or ']', found '2'",
	"{a:1}":                        "expected a key",
	`{"a" 1}`:                      "expected ':'",
	"-":                            "expected a digit",
	"1.":                           "expected a digit",
	"1e+":                          "expected a digit",
	"1e999":                        "too large",
	"tru":                          "expected a value",
	`"C:\path"`:                    "invalid escape",
	`"\u12"`:                       "invalid escape",
	`"\`:                           "invalid escape",
	`"open`:                        "never ends",
	"\"a long line\nand another\"": "control character",
}

func TestCanonicalForms(t *testing.T) {
	for input, want := range canonicalForms {
		if got, err := Canonicalize([]byte(input)); string(got) != want {
			t.Errorf("%s: got %s, %v; want %s", input, got, err, want)
		}
	}
}

func TestRefusalsNameTheirCause(t *testing.T) {
	for input, want := range refusals {
		_, err := Canonicalize([]byte(input))
		if code, exit := codeOf(err); code != InvalidJSON || exit != 2 || !strings.Contains(err.Error(), want) {
			t.Errorf("%.40q: got %v, want %s", input, err, want)
		}
	}
}

func TestPlainPrefixStopsAtEveryByteThatNeedsALook(t *testing.T) {
	for b := range 256 {
		for at := range 20 {
			text, want := bytes.Repeat([]byte{'a'}, 20), 20
			if text[at] = byte(b); b < ' ' || b > 0x7f || b == '"' || b == '\\' {
				want = at
			}
			if got := plainPrefix(text); got != want {
				t.Fatalf("%q: got %d, want %d", text, got, want)
			}
		}
	}
}

func TestRFC8785Vectors(t *testing.T) {
	inputs := must(os.ReadDir(sharedtest.Path(t, "vectors/jcs/input")))
	if len(inputs) == 0 {
		t.Fatal("no vectors")
	}
	for _, input := range inputs {
		got, err := Canonicalize(sharedtest.Read(t, "vectors/jcs/input/"+input.Name()))
		if want := sharedtest.Read(t, filepath.Join("vectors/jcs/output", input.Name())); !bytes.Equal(got, want) {
			t.Errorf("%s: got %s, %v; want %s", input.Name(), got, err, want)
		}
	}
}

var trickyText = rapid.StringOfN(rapid.OneOf(rapid.Rune(), rapid.RuneFrom([]rune("ab\"\\/\n\x00\x7f\ud7ff\ue000\uffff😀"))), 0, 12, -1)

// spell writes a string with its characters escaped, or not, at random.
func spell(t *rapid.T, text string) string {
	if rapid.Bool().Draw(t, "plain") {
		return string(must(json.Marshal(text)))
	}
	var escaped strings.Builder
	for _, unit := range utf16.Encode([]rune(text)) {
		fmt.Fprintf(&escaped, `\u%04X`, unit)
	}
	return `"` + escaped.String() + `"`
}

func anyJSON(t *rapid.T, depth int) string {
	var parts []string
	switch rapid.IntRange(0, 3+3*min(depth, 1)).Draw(t, "kind") {
	case 0:
		return rapid.SampledFrom([]string{"true", "false", "null", "-0", "0.0"}).Draw(t, "literal")
	case 1:
		return fmt.Sprint(rapid.Int64().Draw(t, "integer"))
	case 2:
		return fmt.Sprintf("%E", rapid.Float64Range(-1e300, 1e300).Draw(t, "number"))
	case 3:
		return spell(t, trickyText.Draw(t, "text"))
	case 4:
		for range rapid.IntRange(0, 4).Draw(t, "length") {
			parts = append(parts, anyJSON(t, depth-1))
		}
		return "[ " + strings.Join(parts, " ,\t") + "]"
	}
	for _, key := range rapid.SliceOfNDistinct(trickyText, 0, 5, rapid.ID).Draw(t, "keys") {
		parts = append(parts, spell(t, key)+" : "+anyJSON(t, depth-1))
	}
	return "{" + strings.Join(parts, ",\r\n") + " }"
}

func TestAgreesWithTheReferenceImplementation(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		input := []byte(`{"z":` + anyJSON(t, 4) + "," + spell(t, "k"+trickyText.Draw(t, "key")) + ":" + anyJSON(t, 4) + "}")
		want := must(jsoncanonicalizer.Transform(input))
		if got, err := Canonicalize(input); !bytes.Equal(got, want) {
			t.Fatalf("got %s, %v; want %s", got, err, want)
		}
		object := must(ParseObject(input))
		if got := object.Canonical(""); !bytes.Equal(got, want) || object.Hash() != Hash(want) {
			t.Fatalf("split and joined: got %s, want %s and its hash", got, want)
		}
	})
}

func FuzzCanonicalize(f *testing.F) {
	for _, table := range []map[string]string{canonicalForms, refusals} {
		for input := range table {
			fuzzseed.Add(f, []byte(input))
		}
	}
	f.Fuzz(func(t *testing.T, input []byte) {
		canonical, err := Canonicalize(input)
		if err != nil {
			if json.Valid(input) && strings.Contains(err.Error(), ": expected ") {
				t.Fatalf("valid syntax was refused: %v", err)
			}
			return
		}
		var before, after any
		if json.Unmarshal(input, &before) != nil || json.Unmarshal(canonical, &after) != nil || !reflect.DeepEqual(before, after) {
			t.Fatalf("the value changed: %s", canonical)
		}
		if again, err := Canonicalize(canonical); !bytes.Equal(again, canonical) {
			t.Fatalf("%s became %s, %v", canonical, again, err)
		}
	})
}

func TestSavedFiles(t *testing.T) {
	const text, want = "{\r\n\"é\": \"😀\"\r\n}\r\n", `{"é":"😀"}`
	for _, file := range []string{
		"\ufeff" + text,
		must(unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(text)),
		must(unicode.UTF16(unicode.BigEndian, unicode.UseBOM).NewEncoder().String(text)),
	} {
		if got, err := ParseValue([]byte(file)); string(got) != want {
			t.Errorf("%q: got %s, %v", file, got, err)
		}
	}
	if _, err := ParseValue([]byte("\ufeff\"\xff\"")); err == nil || !strings.Contains(err.Error(), "invalid UTF-8") {
		t.Errorf("a byte order mark hid invalid UTF-8: %v", err)
	}
}

func TestSetRefusesWhatCouldNotBeReadBack(t *testing.T) {
	object := Object{}
	check(object.Set("deep", json.RawMessage(nested(MaxDepth-1))))
	if _, err := ParseObject(object.Canonical("")); err != nil {
		t.Error(err)
	}
	for _, bad := range []any{json.RawMessage(nested(MaxDepth)), json.RawMessage(`{"a":1,"a":2}`), func() {}} {
		if err := object.Set("bad", bad); err == nil || object["bad"] != nil {
			t.Errorf("stored %.40s", object["bad"])
		}
	}
}

func BenchmarkCanonicalize(b *testing.B) {
	body := base64.StdEncoding.EncodeToString(bytes.Repeat([]byte("<p>text</p>"), 10_000))
	record := `{"url": "https://example.com/", "status": 200, "body": "` + body + `"},`
	var wide strings.Builder
	for i := range 50_000 {
		fmt.Fprintf(&wide, `"key%d":%d,`, i*7919%50_000, i)
	}
	for _, input := range []struct{ name, json string }{
		{"bodies", "[" + strings.Repeat(record, 30) + "0]"},
		{"tokens", "[" + strings.Repeat(`{"name": "Learn more", "ref": "@e0", "role": "link", "tag": "a"},`, 20_000) + "0]"},
		{"wide", "{" + wide.String() + `"":0}`},
		{"deep", strings.Repeat(`{"b":`, 500) + `"` + body + `"` + strings.Repeat(`,"a":0}`, 500)},
	} {
		b.Run(input.name, func(b *testing.B) {
			data := []byte(input.json)
			b.SetBytes(int64(len(data)))
			for b.Loop() {
				must(Canonicalize(data))
			}
		})
	}
}
