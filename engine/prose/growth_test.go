package prose

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"github.com/hesod/hesod/engine/dom"
	"github.com/hesod/hesod/engine/markup"
)

func markdownOf(t *testing.T, page string) string {
	t.Helper()
	doc := markup.ParseDocument(page, nil, false)
	markdown, err := Markdown(Copy("", []*dom.Node{doc.Body()}, func(s string) string { return s }))
	if err != nil {
		t.Fatal(err)
	}
	return markdown
}

func numbered(count int, format string) string {
	var page strings.Builder
	for i := range count {
		fmt.Fprintf(&page, format, i)
	}
	return page.String()
}

func TestMarkdownHasEveryWordOnceAndInOrder(t *testing.T) {
	words := regexp.MustCompile(`w\d+`)
	for name, page := range map[string]string{
		"quotes":        numbered(400, "<blockquote>w%d ") + numbered(400, "</blockquote>w9%d "),
		"lists":         numbered(200, "<ul><li>w%d <a href=http://a.test/>link</a>"),
		"ragged table":  "<table><tr>" + numbered(300, "<th>w%d") + numbered(300, "<tr><td>w9%d"),
		"endless spans": "<table><tr><th colspan=2000000000 rowspan=2000000000>w1<th>w2<tr><td>w3",
	} {
		markdown := markdownOf(t, page)
		if !slices.Equal(words.FindAllString(markdown, -1), words.FindAllString(page, -1)) || len(markdown) > 4*len(page) {
			t.Errorf("%s: %d bytes gave %d: %.300s", name, len(page), len(markdown), markdown)
		}
	}
}

func TestUsualNestingAndSpansAreKept(t *testing.T) {
	for page, want := range map[string]string{
		strings.Repeat("<blockquote>", 100) + "x":                               strings.Repeat("> ", 100) + "x",
		"<table><tr><th colspan=2>a<tr><td rowspan=2>b<td>c<tr><td>d":           "| a | a |\n|---|---|\n| b | c |\n| b | d |",
		strings.Repeat("<div>", 400) + "<table><tr><th>a<th>b<tr><td>c<td><b>d": "| a | b |\n|---|---|\n| c | **d** |",
	} {
		if got := markdownOf(t, page); got != want {
			t.Errorf("%.80s gave %q, want %q", page, got, want)
		}
	}
}

func TestAPageWithoutAnArticleComesWhole(t *testing.T) {
	doc := markup.ParseDocument(`<img src=http://a.test/a.png><br><br><img src=http://a.test/b.png>`, nil, false)
	newCopy := func() *html.Node { return Copy("", []*dom.Node{doc.Body()}, func(s string) string { return s }) }
	article, err := Article(newCopy)
	if err != nil {
		t.Fatal(err)
	}
	if images, breaks := len(within(article, atom.Img)), len(within(article, atom.Br)); images != 2 || breaks != 2 {
		t.Errorf("%d images and %d breaks are left, of two each", images, breaks)
	}
}
