package idbapi

import (
	"slices"

	"github.com/hesod/hesod/engine/window"
)

// database is who in a group is using one database, and who is waiting to.
type database struct {
	connections []*connection
	// openings are the requests to open or delete it. Only the first is under way.
	openings []*opening
	// locks has one for each store, by its id.
	locks map[int]*lock
}

type databaseKey struct{ area, name string }

// visited holds the databases that a window has asked for.
type visited map[*database]bool

func databaseOf(w *window.Window, name string) *database {
	all, key := window.Shared[map[databaseKey]*database](w.Group), databaseKey{catalogArea(w), name}
	if *all == nil {
		*all = map[databaseKey]*database{}
	}
	if (*all)[key] == nil {
		(*all)[key] = &database{locks: map[int]*lock{}}
	}
	db, seen := (*all)[key], window.Part[visited](w)
	if *seen == nil {
		*seen = visited{}
	}
	if !(*seen)[db] {
		(*seen)[db] = true
		w.Scope.OnClose(func() { db.leave(w) })
	}
	return db
}

// leave undoes what a window that has ended left unfinished, and lets the others go on.
func (db *database) leave(w *window.Window) {
	for _, c := range db.connections {
		if c.window == w {
			for _, t := range c.unfinished() {
				t.finish(true)
			}
		}
	}
	db.connections = slices.DeleteFunc(db.connections, func(c *connection) bool { return c.window == w })
	db.openings = slices.DeleteFunc(db.openings, func(o *opening) bool { return o.window == w })
	db.advance()
}

// advance lets the first opening go on, if it can.
func (db *database) advance() {
	if len(db.openings) == 0 {
		return
	}
	if o := db.openings[0]; o.next != nil && (!o.needsSolitude || len(db.connections) == 0) {
		o.window.Scope.Queue(o.next)
		o.next = nil
	}
}

func without[T comparable](list []T, item T) []T {
	return slices.DeleteFunc(slices.Clone(list), func(other T) bool { return other == item })
}
