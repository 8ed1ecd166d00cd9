package plat

import (
	"bytes"
	"encoding/base64"
	"encoding/json"
	"fmt"
	"iter"
	"slices"

	"github.com/hesod/hesod/cassette"
	"github.com/hesod/hesod/internal/fault"
	"github.com/hesod/hesod/internal/rawjson"
	"github.com/hesod/hesod/receipts"
)

// Bodies are most of a plat. They go straight between bytes and base64, and
// only the rest of each record passes through encoding/json, which would scan and copy them several times.

const (
	cassetteKey              = "cassette"
	recordsStart, recordsEnd = `{"records":[`, `]}`
)

// bodyAt gives the body that a record has under a key, or nil if that key is for something else.
func bodyAt(record *cassette.Record, key []byte) *cassette.Body {
	switch string(key) {
	case "request_body_b64":
		return &record.RequestBody
	case "response_body_b64":
		return &record.ResponseBody
	}
	return nil
}

// SetCassette stores a cassette, as Set would.
func (p *Plat) SetCassette(traffic cassette.Cassette) (err error) {
	shells, size := make([][]byte, len(traffic.Records)), len(recordsStart+recordsEnd)
	for i, record := range traffic.Records {
		size += base64.StdEncoding.EncodedLen(len(record.RequestBody)) + base64.StdEncoding.EncodedLen(len(record.ResponseBody))
		if shells[i], err = shellOf(record); err != nil {
			return fmt.Errorf("`%s`: %w", cassetteKey, err)
		}
		size += len(shells[i]) + len(",")
	}
	receipts.Reclaim(size)
	out := append(make([]byte, 0, size), recordsStart...)
	for i, shell := range shells {
		if i > 0 {
			out = append(out, ',')
		}
		out = appendRecord(out, shell, &traffic.Records[i])
	}
	p.members[cassetteKey] = append(out, recordsEnd...)
	return nil
}

// ShareCassette takes another plat's cassette, without copying it, if that is what [Plat.SetCassette] would store. The other may be nil.
func (p *Plat) ShareCassette(traffic cassette.Cassette, from *Plat) (shared bool) {
	if from == nil {
		return false
	}
	rest, same := bytes.CutPrefix(from.Raw(cassetteKey), []byte(recordsStart))
	var text []byte
	for i := 0; i < len(traffic.Records) && same; i++ {
		shell, err := shellOf(traffic.Records[i])
		if err != nil {
			return false
		}
		if text = text[:0]; i > 0 {
			text = append(text, ',')
		}
		text = appendRecord(text, shell, &traffic.Records[i])
		rest, same = bytes.CutPrefix(rest, text)
	}
	if same = same && string(rest) == recordsEnd; same {
		p.Share(from, cassetteKey)
	}
	return same
}

// shellOf gives a record's canonical form without its bodies.
func shellOf(record cassette.Record) ([]byte, error) {
	record.RequestBody, record.ResponseBody = nil, nil
	return receipts.Marshal(&record)
}

// appendRecord writes a record's shell with the bodies put back. Its keys need no escapes.
func appendRecord(out, shell []byte, record *cassette.Record) []byte {
	separator := byte('{')
	for key, value := range rawjson.Members(shell) {
		out, separator = append(append(append(out, separator, '"'), key...), '"', ':'), ','
		if body := bodyAt(record, key); body != nil {
			out = append(base64.StdEncoding.AppendEncode(append(out, '"'), *body), '"')
		} else {
			out = append(out, value...)
		}
	}
	return append(out, '}')
}

func (p *Plat) recordList() []byte { return receipts.Members(p.Raw(cassetteKey))["records"] }

// RecordCount is the number of the cassette's records.
func (p *Plat) RecordCount() int { return len(elements(p.recordList())) }

// Records yields the cassette's records one at a time, and ends at the first that is malformed.
func (p *Plat) Records() iter.Seq2[cassette.Record, error] {
	return func(yield func(cassette.Record, error) bool) {
		list := p.recordList()
		if !isArray(list) {
			if _, err := p.Get(cassetteKey, &cassette.Cassette{}); err != nil {
				yield(cassette.Record{}, err)
			}
			return
		}
		index := 0
		for text := range rawjson.Elements(list) {
			record, err := parseRecord(text)
			if err != nil {
				err = fault.Input(receipts.Malformed, "the plat's `%s` is malformed: record %d: %v", cassetteKey, index, err)
			}
			index++
			if !yield(record, err) || err != nil {
				return
			}
		}
	}
}

// Cassette gives all the records.
func (p *Plat) Cassette() (traffic cassette.Cassette, err error) {
	for record, err := range p.Records() {
		if err != nil {
			return traffic, err
		}
		traffic.Records = append(traffic.Records, record)
	}
	return traffic, nil
}

func parseRecord(text []byte) (record cassette.Record, err error) {
	if rawjson.KindOf(text) != rawjson.Object {
		err = json.Unmarshal(text, &record)
		return record, err
	}
	shell := make([]byte, 0, min(len(text), 1<<10))
	for key, value := range rawjson.Members(text) {
		if body := bodyAt(&record, key); body != nil && rawjson.KindOf(value) == rawjson.String {
			if *body, err = base64.StdEncoding.AppendDecode(nil, rawjson.Text(value)); err != nil {
				return record, err
			}
		} else if isRecordKey(key) {
			shell = append(append(append(append(append(shell, ',', '"'), key...), '"'), ':'), value...)
		}
	}
	if len(shell) == 0 {
		return record, nil
	}
	shell[0] = '{'
	err = json.Unmarshal(append(shell, '}'), &record)
	return record, err
}

// isRecordKey reports whether a key is spelled as a record's are, so that no "URL" passes for its "url".
func isRecordKey(key []byte) bool {
	return !slices.ContainsFunc(key, func(b byte) bool { return (b < 'a' || b > 'z') && (b < '0' || b > '9') && b != '_' })
}
