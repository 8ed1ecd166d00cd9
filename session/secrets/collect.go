package secrets

import (
	"bytes"
	"crypto"
	_ "crypto/sha256" // the hashes of integrity attributes
	_ "crypto/sha512"
	"encoding/base64"
	"maps"
	"slices"
	"strings"

	"github.com/hesod/hesod/cassette"
	"github.com/hesod/hesod/internal/rawjson"
	"github.com/hesod/hesod/internal/scrub"
	"github.com/hesod/hesod/internal/weburl"
	"github.com/hesod/hesod/session/journal"
)

// exchange is a live request and what came of it.
type exchange struct {
	*journal.Sent
	step int
	// answer is nil if the page never saw one.
	answer *cassette.Answer
	// inParts says that the page did not get its body whole, and parts holds that until it is joined.
	inParts bool
	parts   [][]byte
}

// Collect finds a session's secrets.
func Collect(live Live) *Stamp {
	s := collect(live)
	s.renewIntegrity()
	return s
}

func collect(live Live) *Stamp {
	s := collectGiven(live)
	s.collectSteps(0)
	for i := range s.exchanges {
		s.collectStream(&s.exchanges[i])
	}
	s.collectRetyped()
	return s
}

// collectGiven begins a search with what the caller typed, and what the session was made with.
func collectGiven(live Live) *Stamp {
	s := &Stamp{live: live, table: &scrub.Table{}, typing: map[int][]substitute{}, keys: map[string][]byte{}, firstPassword: len(live.Steps)}
	s.collectTyped()
	s.collectAccess(live.Options.Access)
	for _, write := range live.Options.Start {
		s.collectWrite(write)
	}
	return s
}

func (s *Stamp) collectSteps(first int) {
	for _, action := range s.live.Plan[first:] {
		for key, value := range rawjson.Members(action.JSON) {
			if string(key) == "url" || scriptKeys[string(key)] {
				s.table.CollectBody("", value, scrub.Sent)
			}
		}
	}
	for i := first; i < len(s.live.Steps); i++ {
		s.collectStep(i, s.live.Steps[i])
	}
}

// collectAccess adds the credentials that are sent below the journal, since a server may echo them.
func (s *Stamp) collectAccess(a journal.Access) {
	for _, name := range slices.Sorted(maps.Keys(a.Credentials)) {
		if name != "Cookie" {
			s.table.Collect(scrub.HeaderFields(strings.ToLower(name), a.Credentials[name]), scrub.Sent)
			s.table.CollectHeader("authorization", a.Credentials[name], scrub.Sent)
			continue
		}
		for pair := range strings.SplitSeq(a.Credentials[name], ";") {
			s.table.CollectCookie(pair)
		}
	}
	s.table.CollectHeader("authorization", a.Basic, scrub.Sent)
	s.table.Collect(scrub.URLFields(a.Proxy), scrub.Sent)
}

func header(headers [][2]string, name string) string {
	if i := slices.IndexFunc(headers, func(h [2]string) bool { return h[0] == name }); i >= 0 {
		return headers[i][1]
	}
	return ""
}

func (s *Stamp) collectMessage(headers [][2]string, body []byte, source scrub.Source) {
	for _, h := range headers {
		s.table.CollectHeader(h[0], h[1], source)
	}
	s.table.CollectBody(header(headers, "content-type"), body, source)
}

func (s *Stamp) collectStep(index int, step *journal.Step) {
	// No rehearsal runs a step that was cut off, so none can learn what it derived from a secret.
	blind := step.Cut != nil && (s.firstPassword <= index || s.live.Options.Entropy != nil)
	for _, event := range step.Events {
		if sent := event.Sent; sent != nil {
			s.exchanges = append(s.exchanges, exchange{Sent: sent, step: index})
			s.collectURL(sent.URL, blind)
			s.collectMessage(sent.Headers, sent.Body, scrub.Sent)
			if sent.Over != nil {
				s.collectWrapped(sent.Body, scrub.Sent)
			}
			if blind {
				s.table.CollectOpaque(string(sent.Body))
			}
		}
		if woke := event.Woke; woke != nil && woke.Record != nil && *woke.Record < len(s.exchanges) {
			s.collectAnswer(&s.exchanges[*woke.Record], woke)
		}
		if write := event.Wrote; write != nil {
			s.collectWrite(*write)
			if blind && write.Storage != nil && write.Storage.Value != nil {
				s.table.CollectOpaque(*write.Storage.Value)
			}
		}
	}
	s.collectURL(step.URLAfter, blind)
}

func (s *Stamp) collectURL(address string, blind bool) {
	s.table.Collect(scrub.URLFields(address), scrub.Sent)
	if url, err := weburl.Parse(address, nil); err == nil {
		s.table.NoteHost(url.Hostname())
		if blind {
			s.table.CollectOpaque(url.Search() + url.Hash())
		}
	}
}

func (s *Stamp) collectWrite(w journal.Write) {
	if w.Cookie != nil {
		s.table.CollectCookie(string(w.Cookie.Line))
	}
	if change := w.Storage; change != nil && change.Key != nil && change.Value != nil {
		s.table.CollectStored(*change.Key, *change.Value)
	}
}

// renewIntegrity gives a script or style sheet that holds a secret the hashes of its rewritten self, or its page would refuse it.
func (s *Stamp) renewIntegrity() {
	if s.table.Len() == 0 || !slices.ContainsFunc(s.exchanges, func(e exchange) bool {
		return e.answer != nil && bytes.Contains(e.answer.Body, []byte("integrity"))
	}) {
		return
	}
	for _, e := range s.exchanges {
		if e.answer == nil {
			continue
		}
		if kind := header(e.answer.Headers, "content-type"); !strings.Contains(kind, "script") && !strings.Contains(kind, "css") {
			continue
		}
		if rewritten := s.table.Rewrite(e.answer.Body, scrub.Strict); !bytes.Equal(rewritten, e.answer.Body) {
			for _, hash := range []crypto.Hash{crypto.SHA256, crypto.SHA384, crypto.SHA512} {
				s.table.Add(digest(hash, e.answer.Body), scrub.Likely).StandIn = digest(hash, rewritten)
			}
		}
	}
}

func digest(hash crypto.Hash, data []byte) string {
	h := hash.New()
	h.Write(data)
	return base64.RawStdEncoding.EncodeToString(h.Sum(nil))
}
