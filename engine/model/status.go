package model

import (
	"slices"
	"strconv"
	"strings"

	"github.com/hesod/hesod/engine/dom"
)

// Status is what is known of how a page loaded.
type Status struct {
	// Source is the HTML as it was served.
	Source, ContentType string
	// HTTPStatus is 0 for a page that did not come over HTTP.
	HTTPStatus int
	// FirstFailure is the reason of the first script that failed, or "".
	FirstFailure  string
	InlineCrashed bool
	Doc           *dom.Document
}

// PartialReason says why a page may not be what was asked for, or is "ok".
func PartialReason(s Status) string {
	mime, _, _ := strings.Cut(dom.Lower(s.ContentType), ";")
	mime = dom.TrimSpace(mime)
	switch {
	case isBotChallenge(s.Source):
		return "bot_challenge"
	case mime != "" && !strings.HasPrefix(mime, "text/") && mime != "application/xhtml+xml" && !s.usable():
		return "non_html_content_type"
	case s.HTTPStatus/100 == 5:
		return "http_5xx"
	case s.HTTPStatus != 0 && s.HTTPStatus/100 != 2:
		return "http_" + strconv.Itoa(s.HTTPStatus)
	case s.FirstFailure == "" || s.usable():
		return "ok"
	case s.FirstFailure == "fetch_failed":
		return s.FirstFailure
	}
	return "script_crash"
}

// usable reports whether the page has a title and something to act on or read.
func (s Status) usable() (usable bool) {
	if s.InlineCrashed || s.Doc == nil || Title(s.Doc) == "" {
		return false
	}
	walkSections(s.Doc, func(found located, _ bool) {
		usable = usable || found.section != "/" || hesoRole(found.element) != ""
	})
	return usable
}

func containsAny(s string, parts ...string) bool {
	return slices.ContainsFunc(parts, func(part string) bool { return contains(s, part) })
}

// contains looks for part from a byte that is rare in markup, since a search stops at each first byte.
func contains(s, part string) bool {
	split := max(0, strings.IndexAny(part, "_Vvkz.-"))
	for from := split; from <= len(s); from++ {
		i := strings.Index(s[from:], part[split:])
		if i < 0 {
			break
		}
		if from += i; strings.HasSuffix(s[:from], part[:split]) {
			return true
		}
	}
	return false
}

var challengeTitles = []string{
	"just a moment", "attention required", "access denied", "verify you are human", "verify you are a human",
	"please verify you are a human", "are you a robot", "checking your browser", "one moment, please",
}

func isBotChallenge(source string) bool {
	_, title, _ := strings.Cut(source, "<title>")
	title = dom.Lower(dom.TrimSpace(clip(title, 96)))
	return strings.Contains(title, "please wait for verification") ||
		slices.ContainsFunc(challengeTitles, func(start string) bool { return strings.HasPrefix(title, start) }) ||
		containsAny(source, "__cf_chl_opt", "cf_chl_jschl_tk__", "verify.reddit.com")
}
