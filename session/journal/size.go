package journal

// overhead is what an event, and one item in its lists, is taken to need beside its strings.
type overhead struct{ event, item int }

// Size is about how many bytes the event takes, in memory and in a log.
func (e Event) Size() int64 { return overhead{event: 256, item: 32}.ofEvent(e) }

func (o overhead) ofEvent(e Event) int64 {
	size := o.event
	switch {
	case e.Sent != nil:
		size += len(e.Sent.Method) + len(e.Sent.URL) + len(e.Sent.Body) + len(e.Sent.Cookie) + o.ofHeaders(e.Sent.Headers)
	case e.Woke != nil:
		size += len(e.Woke.Answer.Body) + len(e.Woke.Answer.StatusText) + o.ofHeaders(e.Woke.Answer.Headers)
	case e.Wrote != nil:
		size += e.Wrote.size()
	case e.Read != nil:
		size += o.ofTold(e.Read)
	case e.Checkpoint != nil:
		size += len(e.Checkpoint.State)
	}
	return int64(size)
}

func (o overhead) ofHeaders(headers [][2]string) (size int) {
	for _, header := range headers {
		size += o.item + len(header[0]) + len(header[1])
	}
	return size
}

func (w *Write) size() (size int) {
	if c := w.Cookie; c != nil {
		size += len(c.URL) + len(c.Line)
	}
	if change := w.Storage; change != nil {
		for _, text := range []*string{&change.Area, change.Key, change.Value} {
			if text != nil {
				size += len(*text)
			}
		}
	}
	return size
}

func (o overhead) ofTold(t *Told) int {
	size := len(t.Of) + o.item*len(t.Repeats)
	for _, c := range t.Cookies {
		size += o.item + len(c.Name) + len(c.Value) + len(c.Domain) + len(c.Path)
	}
	for _, item := range t.Items {
		size += o.item + len(item.Key) + len(item.Value)
	}
	return size
}
