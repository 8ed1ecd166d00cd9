package model

import (
	"encoding/hex"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"lukechampine.com/blake3"

	"github.com/hesod/hesod/engine/dom"
	"github.com/hesod/hesod/engine/markup"
	"github.com/hesod/hesod/internal/fault"
)

func parse(source string) *dom.Document { return markup.ParseDocument(source, nil, true) }

func codeOf(err error) string {
	if err == nil {
		return ""
	}
	return fault.From(err).Code
}

func TestTree(t *testing.T) {
	tree := BuildTree(parse(`<header><h1>Site</h1></header>Top<h2>Step</h2>one<nav>no</nav><script>no</script><h4>Ünder !</h4><h3></h3>deep&nbsp; text
		<h2>Step 2</h2><h2>Step</h2><h1>日本</h1><div><template shadowrootmode=open>a <slot></slot> c</template>b</div><footer>no</footer>`))
	entries, _ := tree.List("/")
	var paths []string
	for _, entry := range entries {
		paths = append(paths, entry.Path)
	}
	if want := []string{"/step", "/step-2", "/step-3", "/section"}; !slices.Equal(paths, want) {
		t.Errorf("the paths are %v", paths)
	}
	entries, _ = tree.List("step/")
	sameJSON(t, "a listing", entries, `[{"path":"/step/nder","slug":"nder","heading":"Ünder !","level":4,"summary":"Ünder ! — deep text","byte_count":9,"child_count":0}]`)
	for path, want := range map[string]string{"/": "Top", "/step": "one", "/section": "a b c"} {
		if got, err := tree.Content(path); got != want || err != nil {
			t.Errorf("%s holds %q, %v", path, got, err)
		}
	}
	if _, err := tree.List("/step/none"); codeOf(err) != "path_not_found" {
		t.Errorf("a bad path gives %v", err)
	}
}

func TestEmptyDocumentHasEmptyLists(t *testing.T) {
	doc, refs := dom.NewDocument(nil), &Refs{}
	sameJSON(t, "the parts", []any{Actions(doc, refs), Forms(doc, refs), BuildTree(doc).Root.Children, ReadMetadata(doc), Description(doc), LazyHints(doc, nil, 0)},
		`[[],[],[],{},null,{"intersection_observers_pending":0,"load_more_actions":[],"pagination_next":null,"lazy_images":0,"infinite_scroll_signals":[],"more_content_likely":false}]`)
}

func TestMetadata(t *testing.T) {
	doc := parse(`<html lang=" fr "><meta property=og:title content=" A "><meta property=og:title content=B><meta name=twitter:card content=c>
		<meta name=description content=""><link rel=canonical href=/c><link rel="shortcut icon" href=i.ico>
		<script type=application/ld+json>{"a":1}</script><script type=application/ld+json>{broken</script><p>One<b>two</b>. Three.`)
	sameJSON(t, "metadata", ReadMetadata(doc), `{"lang":"fr","opengraph":{"title":"A"},"twitter":{"card":"c"},"canonical":"/c","icons":["i.ico"],"jsonld":[{"a":1}]}`)
	sameJSON(t, "the description", Description(doc), `"Onetwo."`)
}

func TestInlineData(t *testing.T) {
	data := InlineData(parse(`<script>id = {"loses":1}; window.__A__ = {"x":"\x3c\'"}; var empty = {}, code = {"f": f}, same = a == {"no":1}
		// comment = {"no":1}
		/* other = {"no":1} */ s = 'text = {"no":1}'; r = /"/
		window["app"].state = JSON.parse("{\"b\":\"\\\"\"}"); c=JSON.parse('["it\'s"]')
		self.__next_f.push([0]); self.__next_f.push([1,"0:{\"a\""])</script><script>self.__next_f.push([1,":1}\n1:I[x]\n"])</script>
		<script type=application/json id=id>[1]</script><script type=application/json>broken</script><script type=application/json>2</script>
		<script type=text/template>t = {"no":1}</script>`))
	sameJSON(t, "inline data", data, `{"id":[1],"unnamed-0":2,"__A__":{"x":"<'"},"app.state":{"b":"\""},"c":["it's"],
		"__next_f":[{"id":"0","value":{"a":1}},{"id":"1","value":"I[x]"}]}`)
}

func TestEmbeddedJSONIsSafeToCanonicalize(t *testing.T) {
	nested := func(depth int) string { return strings.Repeat("[", depth) + strings.Repeat("]", depth) }
	for value, want := range map[string]string{
		`{"a":1,"a":2}`: `{"a":2}`, `["\ud800"]`: "[\"\uFFFD\"]", `[1e999]`: "", `{}`: "", `"text"`: "",
		nested(100): nested(100), nested(101): "",
	} {
		got := ""
		for _, attr := range DataAttrs(parse("<i data-x='" + value + "'>"))["data-x"] {
			got += string(attr.Value)
		}
		if got != want {
			t.Errorf("%s gives %s", value, got)
		}
	}
}

func TestPartialReason(t *testing.T) {
	usable := parse("<title>T</title><h1>H</h1>")
	for _, c := range []struct {
		Status
		want string
	}{
		{Status{HTTPStatus: 204, ContentType: "Text/HTML; charset=x"}, "ok"},
		{Status{HTTPStatus: 503, Source: "<title>Just a moment...</title>"}, "bot_challenge"},
		{Status{HTTPStatus: 404, ContentType: "application/json"}, "non_html_content_type"},
		{Status{HTTPStatus: 404, ContentType: "application/json", Doc: usable}, "http_404"},
		{Status{HTTPStatus: 502}, "http_5xx"},
		{Status{FirstFailure: "fetch_failed", Doc: parse("<title>T</title>")}, "fetch_failed"},
		{Status{FirstFailure: "fetch_failed", Doc: usable}, "ok"},
		{Status{FirstFailure: "importmap_parse_error", InlineCrashed: true, Doc: usable}, "script_crash"},
	} {
		if got := PartialReason(c.Status); got != c.want {
			t.Errorf("%+v gives %s", c, got)
		}
	}
}

func TestFramework(t *testing.T) {
	for source, want := range map[string]string{
		`<script id=__NEXT_DATA__ type=application/json>{}</script><div data-reactroot>`: "next.js",
		`<script src=react.production.min.js></script>`:                                  "react",
		`<astro-island data-v-1>`:                                                        "astro",
		`<p>`:                                                                            "vanilla",
	} {
		if doc := parse(source); Framework(source, InlineData(doc), doc) != want {
			t.Errorf("%s is not %s", source, want)
		}
	}
	if got := Framework("<div>", nil, parse("<div data-v-app>")); got != "vue" {
		t.Errorf("a mounted Vue app is %s", got)
	}
}

func TestContainsAgreesWithAPlainSearch(t *testing.T) {
	r := rand.New(rand.NewPCG(11, 12))
	random := func(most int) (s string) {
		for range r.IntN(most) {
			s += string("ab-"[r.IntN(3)])
		}
		return s
	}
	for range 5000 {
		if s, part := random(12), random(5); contains(s, part) != strings.Contains(s, part) {
			t.Fatalf("%q in %q", part, s)
		}
	}
}

func TestContentHash(t *testing.T) {
	sum := blake3.Sum256([]byte("title\x00T\x01text\x00x\x01actions\x00@e10\x00\x01@e2\x00b\x01forms\x00@e1\x00/a\x00post\x00m\x00@e4\x00n\x00@e3\x00\x01"))
	got := Snapshot{"T", "x", []NamedRef{{Ref: "@e2", Name: "b"}, {Ref: "@e10"}},
		[]Form{{Ref: "@e1", Action: "/a", Method: "post", Inputs: []Input{{Ref: "@e3", Name: "n"}, {Ref: "@e4", Name: "m"}}}}}.ContentHash()
	if want := "blake3:" + hex.EncodeToString(sum[:]); got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestDelta(t *testing.T) {
	old := Snapshot{Title: "T", Text: "a", Actions: []NamedRef{{Ref: "@e0", Name: "Add"}, {Ref: "@e1", Name: "Home"}}}
	now := Snapshot{Title: "T", Text: "b", Actions: []NamedRef{{Ref: "@e0", Name: "Added"}, {Ref: "@e1", Name: "Home"}}, Forms: []Form{{Ref: "@e2"}}}
	sameJSON(t, "a delta", Delta(new(old.Digest()), now.Digest()), `{"since_matched":true,"actions_added":[{"ref":"@e0","name":"Added"}],
		"actions_removed":[{"ref":"@e0","name":"Add"}],"forms_changed":true,"text_changed":true,"title_changed":false}`)
	sameJSON(t, "a delta from nothing", Delta(nil, now.Digest()), `{"since_matched":false,"actions_added":[{"ref":"@e0","name":"Added"},{"ref":"@e1","name":"Home"}],
		"actions_removed":[],"forms_changed":false,"text_changed":false,"title_changed":false}`)
}

func TestLazyHints(t *testing.T) {
	doc := parse(`<button>Load More</button><a>more of it</a><a>Next</a><a rel="nofollow next">2</a><img loading=lazy>
		<ul class="a Infinite-Scroll" data-virtualized><li class="infinite-scroll lazyloaded">`)
	sameJSON(t, "hints", LazyHints(doc, Actions(doc, &Refs{}), 2), `{"intersection_observers_pending":2,"load_more_actions":[{"ref":"@e0","text":"Load More"}],
		"pagination_next":{"ref":"@e3","text":"2"},"lazy_images":1,"infinite_scroll_signals":["class=infinite-scroll","data-virtualized"],"more_content_likely":true}`)
}

func BenchmarkParts(b *testing.B) {
	var source strings.Builder
	for i := range 2000 {
		fmt.Fprintf(&source, `<section class=item><h2>Item</h2><p>Some words about the item, and <a href="/item/%d">a link</a> to the rest of them.
			<form><label for=n%[1]d>Count</label><input id=n%[1]d name=count required><button>Add</button></form></section>`, i)
	}
	doc := parse(source.String())
	for _, part := range []struct {
		name string
		read func()
	}{
		{"tree", func() { BuildTree(doc) }},
		{"actions", func() { Actions(doc, &Refs{}) }},
		{"forms", func() { Forms(doc, &Refs{}) }},
		{"data", func() { ReadMetadata(doc); InlineData(doc); DataAttrs(doc) }},
	} {
		b.Run(part.name, func(b *testing.B) {
			b.SetBytes(int64(source.Len()))
			b.ReportAllocs()
			for b.Loop() {
				part.read()
			}
		})
	}
}
