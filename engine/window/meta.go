package window

import (
	"strconv"
	"strings"

	"github.com/hesod/hesod/engine/dom"
	"github.com/hesod/hesod/engine/input"
)

func (w *Window) metaConnected(meta *dom.Node) {
	switch {
	case strings.EqualFold(meta.Attr("http-equiv"), "refresh"):
		w.refreshAfter(meta.Attr("content"))
	case strings.EqualFold(meta.Attr("name"), "referrer"):
		w.Fetch.ReferrerPolicy = dom.Lower(dom.TrimSpace(meta.Attr("content")))
	}
}

// refreshAfter follows a Refresh header or its meta element. The first one counts.
func (w *Window) refreshAfter(content string) {
	seconds, address, ok := parseRefresh(content)
	if !ok || w.refreshing || w.Group.InlineScriptsOnly || w.denies(noScripts, "a refresh") {
		return
	}
	url := w.Doc.URL
	if address != "" {
		var err error
		if url, err = w.Doc.ResolveURL(address); err != nil || url.Scheme() == "javascript" {
			return
		}
	}
	w.refreshing = true
	start := func() {
		w.Scope.After(seconds*1000, func() {
			w.Frame.navigate(&navigation{Navigation: input.Navigation{URL: url}, from: w, replace: seconds <= 1})
		})
	}
	if w.Doc.ReadyState == "complete" {
		start()
	} else {
		w.onLoad = start
	}
}

// parseRefresh reads text such as `5; url='/next'`.
func parseRefresh(content string) (seconds int64, address string, ok bool) {
	content = dom.TrimSpace(content)
	rest := strings.TrimLeft(content, "0123456789.")
	if rest == content || rest != "" && !strings.ContainsAny(rest[:1], ";, \t\n\f\r") {
		return 0, "", false
	}
	whole, _, _ := strings.Cut(content[:len(content)-len(rest)], ".")
	seconds, _ = strconv.ParseInt("0"+whole, 10, 32) // out of range gives the largest
	if rest = dom.TrimSpace(rest); strings.HasPrefix(rest, ";") || strings.HasPrefix(rest, ",") {
		rest = dom.TrimSpace(rest[1:])
	}
	if name, value, found := strings.Cut(rest, "="); found && strings.EqualFold(dom.TrimSpace(name), "url") {
		rest = dom.TrimSpace(value)
	}
	if strings.HasPrefix(rest, `"`) || strings.HasPrefix(rest, "'") {
		rest, _, _ = strings.Cut(rest[1:], rest[:1])
	}
	return seconds, rest, true
}
