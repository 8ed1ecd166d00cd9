package loop

// Checkpoint is a loop between two documents, when it has no task or timer left.
type Checkpoint struct {
	Now, LastResponse int64
	Ran, Reads        int
	Cause             cause
	// Orphans are the requests that outlived their documents.
	Orphans []Orphan
}

// Orphan is a request whose response nothing waits for.
type Orphan struct {
	ID  int
	URL string
}

// NewDocument gives the call fresh bounds for settling, as a document is about to load.
func (l *Loop) NewDocument() { l.budget.renew() }

// Checkpoint describes the loop from within a task, once every scope is closed.
// It reports false if the call was stopped.
func (l *Loop) Checkpoint() (Checkpoint, bool) {
	c := Checkpoint{Now: l.now, LastResponse: l.lastResponse, Ran: l.ran, Reads: l.reads, Cause: *l.current}
	c.Cause.Call -= l.call // only whether it is this call's matters
	for _, f := range l.flights {
		c.Orphans = append(c.Orphans, Orphan{f.id, f.url})
	}
	return c, l.stop == nil
}

// Resume takes the place of Begin on a new loop. The rest of the task in which
// the checkpoint was made is the first thing that the loop will run.
func (l *Loop) Resume(c Checkpoint, rest func()) {
	l.now, l.lastResponse, l.ran = c.Now, c.LastResponse, c.Ran
	for _, orphan := range c.Orphans {
		l.flights = append(l.flights, &Flight{Urgency: Urgency{KeepAlive: true}, id: orphan.ID, url: orphan.URL, scope: &Scope{Loop: l, closed: true}})
	}
	l.tasks = append(l.tasks, task{l.NewScope(), c.Cause, func() {
		l.reads = c.Reads
		rest()
	}})
}
