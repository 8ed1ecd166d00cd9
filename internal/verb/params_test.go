package verb

import (
	"context"
	"encoding/json"
	"io"
	"reflect"
	"strings"
	"testing"

	"github.com/hesod/hesod/internal/fault"
)

type place struct {
	PageID string `json:"page_id"`
	Value  int    `json:"value"` // hidden by the outer field
}

type locator struct {
	Text string `json:"text"`
	Nth  *uint8 `json:"nth"`
}

type fillParams struct {
	place
	Value   string            `json:"value" required:"" cli:"arg,stdin"`
	Locator *locator          `json:"locator" cli:"-"`
	Timeout *Millis           `json:"timeout_ms"`
	Only    []string          `json:"only" cli:"name=only|include"`
	Headers map[string]string `json:"headers"`
	Data    json.RawMessage   `json:"data"`
	Seed    int64             `json:"seed"`
	Quiet   bool              `json:"-" cli:"name=quiet"`
}

var fill = Define(Spec{Name: "fill"}, func(context.Context, *fillParams) (any, error) { return nil, nil })

func TestDecode(t *testing.T) {
	got, err := fill.Decode([]byte(` {"value":"", "VALUE":"no", "page\u005fid":"p\"1", "locator":{"nth":2.0,"Text":"no"},
		"timeout_ms":1500.0, "only":["a"], "headers":{"A":"b"}, "data":[1, 2], "seed":null, "":true, "-":true}`))
	want := &fillParams{
		place: place{PageID: `p"1`}, Locator: &locator{Nth: new(uint8(2))}, Timeout: new(Millis(1500)),
		Only: []string{"a"}, Headers: map[string]string{"A": "b"}, Data: []byte("[1, 2]"),
	}
	if err != nil || !reflect.DeepEqual(got, want) {
		t.Fatalf("got %+v, %v; want %+v", got, err, want)
	}
}

func TestDecodeNamesTheMistake(t *testing.T) {
	for params, want := range map[string]string{
		``:                                    "`value` is required",
		`[ ]`:                                 "`value` is required",
		`{"value":null}`:                      "`value` is required",
		`["a"]`:                               "they must be an object of named parameters, not an array",
		`{"value"`:                            "they are not valid JSON",
		`{"value":1}`:                         "`value` must be a string, not a number",
		`{"seed":"1"}`:                        "`seed` must be an integer, not a string",
		`{"seed":1.5}`:                        "`seed` must be an integer",
		`{"only":"a"}`:                        "`only` must be an array, not a string",
		`{"only":["a",true]}`:                 "`only[1]` must be a string, not a boolean",
		`{"headers":{"A":1}}`:                 "`headers.A` must be a string, not a number",
		`{"locator":[]}`:                      "`locator` must be an object, not an array",
		`{"locator":{"nth":-1}}`:              "`locator.nth` must be an integer from 0 to 255",
		`{"timeout_ms":-1}`:                   "`timeout_ms`: " + errDuration.Error(),
		`{"timeout_ms":1e300}`:                "`timeout_ms`: " + errDuration.Error(),
		`{"timeout_ms":{}}`:                   "`timeout_ms`: " + errDuration.Error(),
		`{"value":"","Seed":1}`:               "unknown parameter `Seed`",
		`{"value":"","locator":{"txet":"a"}}`: "unknown parameter `locator.txet`",
	} {
		_, err := fill.DecodeStrict([]byte(params))
		if err == nil || err.Error() != "bad params: "+want || !fault.From(err).BadInput {
			t.Errorf("%s: got %v, want %s", params, err, want)
		}
	}
}

func TestMillisAsText(t *testing.T) {
	for text, want := range map[string]Millis{
		"0": 0, "250": 250, "250ms": 250, "1.1s": 1100, "2 secs": 2000, ".5min": 30_000, "3m": 180_000, "10us": 1,
		"": -1, "s": -1, "-1": -1, "1h": -1, "1e3": -1, "NaN": -1, "1.2.3": -1, "999999999m": -1,
	} {
		got := Millis(-1)
		if err := got.UnmarshalText([]byte(text)); got != want || (err != nil) != (want < 0) {
			t.Errorf("%q: got %d, %v; want %d", text, got, err, want)
		}
	}
}

func TestFieldsNameTheFlags(t *testing.T) {
	var got []string
	for _, f := range Fields(fill.Params) {
		got = append(got, f.Name+"="+strings.Join(f.Flags, "|"))
	}
	want := "page_id=page-id value=value locator= timeout_ms=timeout only=only|include headers=headers data=data seed=seed =quiet"
	if strings.Join(got, " ") != want {
		t.Errorf("got %v, want %s", got, want)
	}
}

func TestStdinAndNotes(t *testing.T) {
	if Stdin(t.Context()) != nil || Notes(t.Context()) != io.Discard {
		t.Error("a bare context has streams")
	}
	stdin, notes := strings.NewReader(""), &strings.Builder{}
	if ctx := WithNotes(WithStdin(t.Context(), stdin), notes); Stdin(ctx) != stdin || Notes(ctx) != notes {
		t.Error("the streams were lost")
	}
}

func BenchmarkDecode(b *testing.B) {
	params := []byte(`{"page_id":"p1","value":"hello","locator":{"text":"Name"}}`)
	b.ReportAllocs()
	for b.Loop() {
		if _, err := fill.Decode(params); err != nil {
			b.Fatal(err)
		}
	}
}
