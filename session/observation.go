package session

import (
	"net/netip"
	"strconv"
	"strings"
	"time"

	"golang.org/x/net/publicsuffix"

	"github.com/hesod/hesod/internal/rawjson"
	"github.com/hesod/hesod/internal/weburl"
	"github.com/hesod/hesod/session/journal"
)

// Observation is what may be told of a step at once and for good.
//
// Any text that a caller or a page chose may turn out to be a secret many steps
// later, when nothing can be taken back. So none is here, nor a hash of any:
// only hesod's own words, counts, and the site that answered.
type Observation struct {
	// Number counts the session's steps from 1.
	Number int
	Verb   string
	At     time.Time
	// Params names those that were given. Their values are withheld.
	Params []string
	// Ref is the element that the step acted on, if it was named by its ref.
	Ref string
	// Site is the registered domain or the address of the page after the step.
	Site string
	// Requests counts those that the step sent.
	Requests   int
	HTTPStatus int
	// ErrorCode says why the step failed, if it did.
	ErrorCode string
}

func (s *Session) observation(entry *journal.Step) Observation {
	o := Observation{Number: entry.After.Steps, Verb: entry.Action.Verb, At: time.UnixMilli(entry.At)}
	if failure := failureOf(entry); failure != nil {
		o.ErrorCode = failure.Code
	} else if ref := rawjson.GetText(entry.Action.JSON, "ref"); isElementRef(ref) {
		o.Ref = ref // a ref that found its element is hesod's own word
	}
	for key := range rawjson.Members(entry.Action.JSON) {
		if name := string(key); name != "verb" && (name != "ref" || o.Ref == "") {
			o.Params = append(o.Params, name)
		}
	}
	for _, event := range entry.Events {
		if event.Sent != nil {
			o.Requests++
		}
	}
	if entry.Result != nil {
		o.HTTPStatus, _ = strconv.Atoi(string(rawjson.Get(entry.Result, "http_status"))) // 0 if it has none
	}
	if url, err := weburl.Parse(entry.URLAfter, nil); err == nil {
		if _, answered := s.origins.Private[url.Origin()]; answered {
			o.Site = siteOf(url.Hostname())
		}
	}
	return o
}

func isElementRef(ref string) bool {
	digits, ok := strings.CutPrefix(strings.TrimPrefix(ref, "@"), "e")
	_, err := strconv.ParseUint(digits, 10, 32)
	return ok && err == nil
}

// siteOf leaves out the labels of a host that cost nothing to choose, since one may be a token.
func siteOf(host string) string {
	if _, err := netip.ParseAddr(strings.Trim(host, "[]")); err == nil {
		return host
	}
	for name := strings.TrimSuffix(host, "."); ; {
		_, parent, more := strings.Cut(name, ".")
		if suffix, registry := publicsuffix.PublicSuffix(parent); !more || registry && suffix == parent {
			return name
		}
		name = parent
	}
}
