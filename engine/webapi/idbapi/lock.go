package idbapi

// lock lets one writer or any number of readers at a store, in the order in which they were made.
type lock struct {
	holders   int
	exclusive bool
	waiting   []*transaction
}

// enter queues a transaction for all its stores at once, which rules out a deadlock.
func (db *database) enter(t *transaction) {
	t.awaited = len(t.scope)
	for _, store := range t.scope {
		if db.locks[store.ID] == nil {
			db.locks[store.ID] = &lock{}
		}
		l := db.locks[store.ID]
		l.waiting = append(l.waiting, t)
		l.grant()
	}
}

func (l *lock) grant() {
	for ; len(l.waiting) > 0; l.waiting = l.waiting[1:] {
		t := l.waiting[0]
		if t.finished {
			continue
		}
		if l.holders > 0 && (l.exclusive || t.mode != readOnly) {
			return
		}
		l.holders, l.exclusive = l.holders+1, t.mode != readOnly
		t.held = append(t.held, l)
		if t.awaited--; t.awaited == 0 {
			t.window.Scope.Queue(t.start)
		}
	}
}

func (db *database) release(t *transaction) {
	for _, l := range t.held {
		l.holders--
	}
	// It may also have stood in the way of others while it waited.
	for _, store := range t.scope {
		db.locks[store.ID].grant()
	}
}
