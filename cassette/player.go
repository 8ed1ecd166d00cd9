package cassette

import (
	"cmp"
	"net/http"
	"slices"
	"sync"

	"github.com/hesod/hesod/internal/fault"
)

// Player answers requests from a cassette, and never from the network.
//
// It is safe for concurrent use, but equal requests get their records in the
// order that they arrive. It never blocks, so call it in request order.
type Player struct {
	records []Record
	heso    bool

	mu       sync.Mutex
	unused   map[request][]int // indexes of records; an exhausted entry stays
	landings map[request][]int // heso's records whose redirect has been played
	sorted   []indexedRequest  // made at the first miss
}

// request is what must be equal for a record to answer.
type request struct{ url, method, body string }

func requestOf(record *Record) request {
	return request{wireURL(record.URL), record.Method, string(record.RequestBody)}
}

// NewPlayer gives a player that answers with the first unused record of equal
// method, URL and body.
func NewPlayer(c Cassette) *Player {
	p := &Player{records: c.Records, unused: make(map[request][]int, len(c.Records))}
	for i := range c.Records {
		key := requestOf(&c.Records[i])
		p.unused[key] = append(p.unused[key], i)
	}
	return p
}

// NewHesoPlayer gives a player for a cassette that heso made. Its records are
// never used up, and its header values are plain UTF-8. heso stores no hops, so
// a record that ended at another URL plays as one redirect and then the body.
func NewHesoPlayer(c Cassette) *Player {
	p := NewPlayer(c)
	p.heso, p.landings = true, map[request][]int{}
	return p
}

// RoundTrip plays the answer to req. A recorded failure, a miss and a damaged
// record are each a *fault.Error.
func (p *Player) RoundTrip(req *http.Request) (*http.Response, error) {
	body, err := readAndClose(req.Body)
	if err != nil {
		return nil, err
	}
	key := request{wireURL(req.URL.String()), cmp.Or(req.Method, http.MethodGet), string(body)}
	return p.answer(key).response(req)
}

// Skip uses a record up unplayed, so that a later request like it gets its own.
func (p *Player) Skip(index int) {
	p.mu.Lock()
	defer p.mu.Unlock()
	key := requestOf(&p.records[index])
	p.unused[key] = slices.DeleteFunc(p.unused[key], func(i int) bool { return i == index })
}

func (p *Player) answer(key request) Answer {
	p.mu.Lock()
	defer p.mu.Unlock()
	if waiting := p.landings[key]; len(waiting) > 0 {
		p.landings[key] = waiting[1:]
		return p.play(waiting[0])
	}
	indexes := p.unused[key]
	if len(indexes) == 0 {
		return Answer{Err: p.miss(key)}
	}
	if !p.heso {
		p.unused[key] = indexes[1:]
	} else if final := p.records[indexes[0]].FinalURL; final != "" && wireURL(final) != key.url {
		return p.redirect(key, final, indexes[0])
	}
	return p.play(indexes[0])
}

// redirect sends the caller on to final, where the record then comes before any
// other of that URL: the page after a login is not the page before it.
func (p *Player) redirect(from request, final string, index int) Answer {
	landing := request{url: wireURL(final), method: http.MethodGet}
	if from.method == http.MethodHead {
		landing.method = from.method // the one method that a 303 keeps
	}
	p.landings[landing] = append(p.landings[landing], index)
	return Answer{Status: http.StatusSeeOther, Headers: [][2]string{{"location", final}}}
}

func (p *Player) play(index int) Answer {
	record := &p.records[index]
	if want := record.ResponseBodyBlake3; want != "" && want != record.ResponseBody.Hash() {
		return Answer{Err: fault.New(Corrupt, "cassette record %d (%s %s) is damaged: its body does not match response_body_blake3",
			index, record.Method, wireURL(record.URL))}
	}
	if p.heso {
		return record.answer(func(text string) string { return text })
	}
	return record.Answer()
}

// Fixed answers every request alike.
type Fixed Answer

// RoundTrip plays the answer.
func (f Fixed) RoundTrip(req *http.Request) (*http.Response, error) { return Answer(f).response(req) }
