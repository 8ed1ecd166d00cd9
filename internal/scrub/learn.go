package scrub

import (
	"encoding/base64"
	"strings"

	"github.com/hesod/hesod/internal/lazy"
)

var (
	tokens    = lazy.Regexp(`[\w+/.~-]+`)
	printable = lazy.Regexp(`^[ -~]*$`)
)

// ReconcileFields compares what a page sent or stored, live and in a replay with
// stand-ins, and reports whether they differ only by secrets and by values
// derived from them. It learns those values, so that a server's echo of one is
// rewritten to what the replayed page expects.
func (t *Table) ReconcileFields(live, replayed []Field) (same bool) {
	for _, f := range replayed {
		found := t.Find([]byte(f.Value), Strict)
		if s := t.Lookup(f.Value); s != nil && (s.cookies[f.Name] || s.goesBy(f.Name)) {
			found = append(found, s)
		}
		for _, s := range found {
			if !s.settled {
				s.Remade, s.StandIn, s.settled = true, s.Value, true
			}
		}
	}
	same = len(live) == len(replayed)
	for i := range min(len(live), len(replayed)) {
		name, a, b := live[i].Name, live[i].Value, replayed[i].Value
		if len(live) != len(replayed) && (name == "" || name != replayed[i].Name) || t.reconcile(name, a, b, true) {
			continue
		}
		// It may be a password in the page's own cipher, so an echo of it must go too.
		same = false
		if name != "" && t.byValue[a] == nil && len(a) >= tailSize {
			t.learn(name, a, b)
		}
	}
	return same
}

// Reconcile is ReconcileFields for two texts that a page showed.
func (t *Table) Reconcile(live, replayed string) (same bool) {
	return t.reconcile("", live, replayed, false)
}

func (t *Table) learn(name, live, replayed string) *Secret {
	s := t.Add(live, Likely, name)
	if s != nil && replayed != "" {
		s.StandIn, s.settled = replayed, true
	}
	return s
}

func (t *Table) reconcile(name, live, replayed string, sent bool) bool {
	if live == replayed {
		return true
	}
	if s := t.Lookup(live); s != nil && (s.StandIn == replayed || sent && !s.settled && s.Kind != Incidental && replayed != "") {
		s.StandIn, s.settled = replayed, true
		if s.Kind != Incidental {
			s.addName(name)
		}
		return true
	}
	if areShortDraws(live, replayed) && t.derive(name, live, replayed, sent) {
		return true
	}
	canonical := func(text string, mode Mode) string { return unescaped(string(t.Preview([]byte(text), mode))) }
	if canonical(live, Strict) == unescaped(replayed) {
		return true
	}
	// A stand-in that was drawn for a derived value gives way to the one that the page derives.
	settled := search{index: t.spelled(), accept: func(s *Secret) bool { return s.settled }}
	a, b := unescaped(string(apply([]byte(live), settled.edits([]byte(live), 0)))), unescaped(replayed)
	return t.reconcileTokens(name, a, b, sent) || canonical(live, Loose) == canonical(replayed, Loose)
}

func (t *Table) reconcileTokens(name, live, replayed string, sent bool) bool {
	as, bs := tokens().FindAllString(live, -1), tokens().FindAllString(replayed, -1)
	if len(as) != len(bs) || tokens().ReplaceAllString(live, "") != tokens().ReplaceAllString(replayed, "") {
		return false
	}
	same := true
	for i := range as {
		same = t.reconcileToken(name, as[i], bs[i], sent) && same
	}
	return same
}

func (t *Table) reconcileToken(name, a, b string, sent bool) bool {
	if s := t.byValue[a]; a == b || s != nil && s.StandIn == b {
		return true
	}
	if textA, ok := decodeText(a); ok {
		if textB, ok := decodeText(b); ok && t.reconcile(name, textA, textB, sent) {
			return true
		}
	}
	// A path, or a token with dots, may hold several values.
	for _, separator := range []string{".", "/"} {
		as, bs := strings.Split(a, separator), strings.Split(b, separator)
		if len(as) > 1 && len(as) == len(bs) && (separator == "." || as[0] == bs[0] && as[0]+as[1] == bs[0]+bs[1] || a[0] == '/' && b[0] == '/') {
			same := true
			for i := range as {
				same = t.reconcileToken(name, as[i], bs[i], sent) && same
			}
			return same
		}
	}
	if t.byValue[a] == nil {
		a, b = trimShared(a, b)
	}
	return t.derive(name, a, b, sent)
}

// derive learns that b stands in for a, if it can.
func (t *Table) derive(name, a, b string, sent bool) bool {
	if s := t.byValue[a]; s != nil && s.settled {
		return s.StandIn == b
	}
	if t.standIns[a] || !looksDerived(a, b) {
		return false
	}
	known := t.byValue[a] != nil
	if s := t.learn(name, a, b); s != nil {
		s.reach = anywhere
		if !sent && !known {
			s.Kind = Incidental // it never left the page
		}
	}
	return true
}

// looksDerived reports whether two values could be one function's results for two inputs, as two words could not.
func looksDerived(a, b string) bool {
	if len(a) == len(b) {
		return len(a) >= longToken || opaque(a) || opaque(b) || areShortDraws(a, b)
	}
	return opaque(a) && opaque(b)
}

// areShortDraws reports whether two values are a few random bytes in base64. Only their padding tells them from words.
func areShortDraws(a, b string) bool {
	if len(a) != len(b) || len(a) < shortestRun || len(a) > longToken || !strings.HasSuffix(a, "=") {
		return false
	}
	bytesA, errA := base64.StdEncoding.DecodeString(a)
	bytesB, errB := base64.StdEncoding.DecodeString(b)
	return errA == nil && errB == nil && len(bytesA) == len(bytesB) && !printable().Match(append(bytesA, bytesB...))
}

// trimShared removes the words that two tokens start and end with, such as the "row-" of an id.
func trimShared(a, b string) (restA, restB string) {
	start, end := 0, 0
	for i := 0; i < min(len(a), len(b)) && a[i] == b[i]; i++ {
		if !isAlnum(a[i]) {
			start = i + 1
		}
	}
	a, b = a[start:], b[start:]
	for i := 1; i <= min(len(a), len(b)) && a[len(a)-i] == b[len(b)-i]; i++ {
		if !isAlnum(a[len(a)-i]) {
			end = i
		}
	}
	return a[:len(a)-end], b[:len(b)-end]
}
