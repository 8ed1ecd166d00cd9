package cassette

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/hesod/hesod/internal/fault"
)

type indexedRequest struct {
	request
	index int
}

func (p *Player) miss(asked request) *fault.Error {
	message := fmt.Sprintf("cassette miss: %s %s not recorded (cassette has %d entries)", asked.method, asked.url, len(p.records))
	if len(p.records) > 0 {
		near := p.nearest(asked)
		message += fmt.Sprintf("; nearest is record %d, %s %s: %s", near.index, near.method, near.url, difference(asked, near.request))
	}
	return fault.New(Miss, "%s", message)
}

// nearest finds the record that agrees with asked for longest, reading URL,
// method and body in turn. In sorted order that is one of its two neighbours.
func (p *Player) nearest(asked request) indexedRequest {
	if p.sorted == nil {
		for i := range p.records {
			p.sorted = append(p.sorted, indexedRequest{requestOf(&p.records[i]), i})
		}
		slices.SortStableFunc(p.sorted, func(a, b indexedRequest) int { return a.compare(b.request) })
	}
	at, _ := slices.BinarySearchFunc(p.sorted, asked, indexedRequest.compare)
	neighbours := p.sorted[max(at-1, 0):min(at+1, len(p.sorted))]
	return slices.MaxFunc(neighbours, func(a, b indexedRequest) int {
		return cmp.Compare(sharedPrefix(a.text(), asked.text()), sharedPrefix(b.text(), asked.text()))
	})
}

func (r request) compare(other request) int {
	return cmp.Or(cmp.Compare(r.url, other.url), cmp.Compare(r.method, other.method), cmp.Compare(r.body, other.body))
}

func (r request) text() string { return r.url + "\x00" + r.method + "\x00" + r.body + "\x00" }

// difference never quotes a body, which may hold a password.
func difference(asked, recorded request) string {
	var differences []string
	if asked.method != recorded.method {
		differences = append(differences, "the method differs")
	}
	if asked.url != recorded.url {
		// Back up to the start of the segment or parameter.
		from := strings.LastIndexAny(asked.url[:sharedPrefix(asked.url, recorded.url)], "/?&") + 1
		differences = append(differences, fmt.Sprintf("the URL has %q where the record has %q", asked.url[from:], recorded.url[from:]))
	}
	if asked.body != recorded.body {
		differences = append(differences, fmt.Sprintf("the body differs from byte %d", sharedPrefix(asked.body, recorded.body)))
	}
	return cmp.Or(strings.Join(differences, ", and "), "it is equal, but every such record has been used")
}

func sharedPrefix(a, b string) int {
	n := 0
	for n < len(a) && n < len(b) && a[n] == b[n] {
		n++
	}
	return n
}
