//go:build linux

package main

import (
	"net/http/httptest"
	"strings"
)

// serveSearch stands in for every search engine. Those that hesod asks by default answer with 30 results, and the
// pages of the scraped ones are padded to a size. Each has a port of its own, since hesod paces the requests to a host.
func (t *trial) serveSearch(kilobytes int) {
	const results = 30
	padding := article(kilobytes)
	t.page("/mojeek/", `<ul class=results-standard>`+
		repeat(results, `<li><a class=title href="https://a.example/¤">Tea ¤</a><p class=s>`+sentence)+`</ul>`+padding)
	t.page("/brave/", repeat(results, `<div data-type=web><a href="https://b.example/¤">Tea ¤</a><p class=content>`+sentence+`</div>`)+padding)
	t.serve("/marginalia/", "application/json", `{"results":[`+
		strings.TrimSuffix(repeat(results, `{"url":"https://c.example/¤","title":"Tea ¤","description":"`+sentence+`"},`), ",")+`]}`)
	t.serve("/wiki/", "application/json", `{"title":"Tea","extract":"`+sentence+`","content_urls":{"desktop":{"page":"https://d.example/"}}}`)
	for _, engine := range []string{"mojeek", "brave", "marginalia", "wiki", "ddg", "ddg_lite"} {
		site := httptest.NewServer(t.routes)
		t.sites = append(t.sites, site)
		t.env = append(t.env, "HESOD_SEARCH_URL_"+strings.ToUpper(engine)+"="+site.URL+"/"+engine)
	}
}
