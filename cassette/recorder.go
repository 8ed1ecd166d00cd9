package cassette

// Recorder builds a cassette. Its zero value is empty and ready. It is not safe
// for concurrent use: the order of the calls is the order of the records.
type Recorder struct {
	records []Record
	// parts has, by record, the body so far of each that has had more since the last cassette.
	parts map[int][][]byte
}

// Begin reserves the next record and gives its index. The record is unanswered
// until Finish.
func (r *Recorder) Begin(method, url string, body []byte) int {
	r.records = append(r.records, Record{
		Method:          method,
		URL:             url,
		FinalURL:        url,
		RequestBody:     body,
		ResponseHeaders: [][2]string{},
		Unanswered:      true,
	})
	return len(r.records) - 1
}

// Finish fills the record that Begin reserved. Of a failure it keeps the code
// and message. Called again, it adds the next part of the body.
func (r *Recorder) Finish(index int, answer Answer) {
	record := &r.records[index]
	switch {
	case !record.Unanswered:
		r.extend(index, answer.Body)
	case answer.Err == nil:
		record.Status, record.StatusText = answer.Status, bytesToText(answer.StatusText)
		record.ResponseHeaders = mapHeaders(answer.Headers, bytesToText)
		record.ResponseBody, record.ResponseBodyBlake3 = answer.Body, ""
	case answer.Err.Code == Unanswered:
		return // so that a replay records what it played
	default:
		record.Error = &Failure{answer.Err.Code, answer.Err.Message}
	}
	record.Unanswered = false
}

func (r *Recorder) extend(index int, part []byte) {
	if r.parts == nil {
		r.parts = map[int][][]byte{}
	}
	if r.parts[index] == nil {
		r.parts[index] = [][]byte{r.records[index].ResponseBody}
	}
	r.parts[index] = append(r.parts[index], part)
}

// Len is the number of records begun.
func (r *Recorder) Len() int { return len(r.records) }

// Cassette gives a snapshot, which later calls do not change. Bodies are hashed
// here, once each, so a session that is never stamped pays nothing.
func (r *Recorder) Cassette() Cassette {
	for i, parts := range r.parts {
		r.records[i].ResponseBody, r.records[i].ResponseBodyBlake3 = Join(parts), ""
	}
	r.parts = nil
	for i := range r.records {
		if record := &r.records[i]; record.ResponseBodyBlake3 == "" {
			record.ResponseBodyBlake3 = record.ResponseBody.Hash()
		}
	}
	return Cassette{Records: append([]Record{}, r.records...)}
}
