package css

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/hesod/hesod/internal/fuzzseed"
)

func TestRules(t *testing.T) {
	for source, want := range map[string]string{
		`<!-- a{b} --> /*}*/ c{d`:        "a{b} c{d}",
		`@IMPORT "a;b";@media x{a{b}}`:   `import "a;b"{} media x{a{b}}`,
		`a{b:url(x'}.png)}c{d:"}\""}`:    `a{b:url(x'}.png)} c{d:"}\""}`,
		"a{b:'cut\n}c{(})}":              "a{b:'cut\n} c{(})}",
		`a{}}b{};c{}.d\{e{}unterminated`: `a{} }b{} ;c{} .d\{e{}`,
	} {
		var got []string
		for item := range Rules(source) {
			got = append(got, fmt.Sprintf("%s%s{%s}", item.Name, item.Prelude, item.Body))
		}
		if strings.Join(got, " ") != want {
			t.Errorf("%s gives %q, want %q", source, got, want)
		}
	}
}

func TestMatchMedia(t *testing.T) {
	for want, queries := range map[bool][]string{
		true: {
			"", "all", "only SCREEN", "not print", "print, screen", "nonsense(, screen) , all", "(min-width:1280px)",
			"screen and (max-width: 80em) and (orientation: landscape)", "(width>=48rem)", "(600px < width <= 1280px)",
			"not all and (max-width: 767.98px)", "(min-aspect-ratio: 16/9)", "(hover)", "not (prefers-reduced-motion)",
			"((nope) or (color))", "(min-width: calc(40em + 2 * 1px))", "(-webkit-min-device-pixel-ratio:0)", "(resolution: 96dpi)",
		},
		false: {
			"print", "not screen", "(min-width: 1281px)", "(min-width: 100)", "(prefers-color-scheme: dark)", "not (nope)",
			"screen and", "screen and(color)", "(color) and (hover) or (color)", `(min-width:0\0)`, "(width < 1280px)",
			"(min-resolution: 2dppx)", "(-ms-high-contrast: none)", ",", "(<)", "(1px < width < 2px)",
		},
	} {
		for _, query := range queries {
			if MatchMedia(query) != want {
				t.Errorf("%q should be %v", query, want)
			}
		}
	}
}

func TestSupports(t *testing.T) {
	for condition, want := range map[string]bool{
		"display: grid": true, "(display:-ms-grid)": false, "not (nope: 1)": true, "(--a: b) and (gap: 1px)": true,
		"(-moz-appearance: none) or ((position: sticky))": true, "(color: red; top: 0)": false, "": false, "nope(a)": false,
	} {
		if Supports(condition) != want {
			t.Errorf("%q should be %v", condition, want)
		}
	}
}

func TestParseImport(t *testing.T) {
	for prelude, want := range map[string]Import{
		` url( a\).css )`:                        {URL: "a).css", Applies: true},
		` URL("a.css") layer print`:              {URL: "a.css", Layered: true},
		`'a.css' layer(x.y) supports(gap:0) all`: {URL: "a.css", Layered: true, Layer: "x.y", Applies: true},
	} {
		if got, ok := ParseImport(prelude); !ok || got != want {
			t.Errorf("%s gives %+v, want %+v", prelude, got, want)
		}
	}
}

func TestParseDeclarations(t *testing.T) {
	for text, want := range map[string]string{
		"COLOR : #F00 ; top:0":                          "color: rgb(255, 0, 0); top: 0px;",
		"top:1px! IMPORTANT;top:2px;left:1px;left:2px":  "top: 1px !important; left: 2px;",
		"display:flex;display:-ms-flexbox;*zoom:1;no:1": "display: flex;",
		"width:10;height:;a:hover{top:0}--X: {a;b}":     "--X: {a;b};",
		"content:'a;  b' /*c*/\n 'd';top:1px !ie":       "content: 'a;  b' 'd';",
		"display: inline flex":                          "display: inline-flex;",
	} {
		if got := ParseDeclarations(text).String(); got != want {
			t.Errorf("%s gives %q, want %q", text, got, want)
		}
	}
}

func TestGetReadsShorthands(t *testing.T) {
	block := ParseDeclarations(`margin: 1px 2px 3px; margin-top: 4px; border: thin solid red !important; border-top-color: blue;
		transition: opacity .3s ease-in 1s, top 20ms; font: italic 700 12px/1.5 a, b; flex: 2; -webkit-transform: scale(2)`)
	for property, want := range map[string]string{
		"margin": "4px 2px 3px", "margin-left": "2px", "border-top-color": "red", "border-left-style": "solid",
		"transition-duration": ".3s, 20ms", "transition-delay": "1s, 0s", "transition-property": "opacity, top",
		"font-size": "12px", "font-weight": "700", "line-height": "1.5", "font-family": "a, b", "flex-grow": "2",
		"transform": "scale(2)", "padding": "", "nope": "",
	} {
		if got := block.Get(property); got != want {
			t.Errorf("%s is %q, want %q", property, got, want)
		}
	}
}

func TestEditing(t *testing.T) {
	b := ParseDeclarations("top: 1px; padding: 1px 2px; margin-top: 1px")
	if b.Set("top", "NaNpx", false) || b.Set("color", "red; top: 0", false) || b.Set("content", "'open", false) || b.Set("top", "1px", false) {
		t.Errorf("a bad or equal value changed the block to %q", b)
	}
	b.Set("TOP", "2px", true)
	b.Set("margin", "0", false)
	b.Set("padding-top", "", false)
	old := b.Remove("padding-left")
	want := "top: 2px !important; padding-right: 2px; padding-bottom: 1px; margin: 0px;"
	if b.String() != want || old != "2px" || b.Priority("top") != "important" {
		t.Errorf("got %q after removing %q, want %q", b, old, want)
	}
}

func TestKnownPropertiesAreSortedAndDefined(t *testing.T) {
	names := KnownProperties()
	if !slices.IsSorted(names) || slices.ContainsFunc(names, func(name string) bool { return Define(name) == nil }) {
		t.Error("they are not")
	}
}

func FuzzScanner(f *testing.F) {
	for _, seed := range []string{`a{b:url( c\));d:"e\` + "\n" + `"}@f g;`, "(1px < width) and (not (a:b))", "font:1px/2 a;margin:var(--a,\\"} {
		fuzzseed.Add(f, seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		if joined := strings.Join(Split(text), ","); joined != text {
			t.Errorf("splitting %q left %q", text, joined)
		}
		for item := range Rules(text) {
			if !strings.Contains(text, item.Prelude) || !strings.Contains(text, item.Body) {
				t.Errorf("%+v is not from %q", item, text)
			}
		}
		MatchMedia(text)
		Supports(text)
		ParseImport(text)
		block := ParseDeclarations(text)
		for _, d := range slices.Clone(block.List) {
			for _, longhand := range Define(d.Name).Longhands {
				block.Remove(longhand)
			}
		}
	})
}

func BenchmarkScanning(b *testing.B) {
	sheet := strings.Repeat(`.card > .title:hover{color:#123456;background:url(a.png) no-repeat;margin:0 auto}`, 1000)
	b.SetBytes(int64(len(sheet)))
	for b.Loop() {
		for rule := range Rules(sheet) {
			for range Items(rule.Body) {
			}
		}
	}
}
