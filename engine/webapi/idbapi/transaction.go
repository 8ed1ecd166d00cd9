package idbapi

import (
	"github.com/hesod/hesod/engine/bind"
	"github.com/hesod/hesod/engine/dom"
	"github.com/hesod/hesod/engine/webapi/domapi"
	"github.com/hesod/hesod/engine/webapi/webidl"
	"github.com/hesod/hesod/engine/window"
	"github.com/hesod/hesod/internal/fifo"
)

const (
	readOnly      = "readonly"
	readWrite     = "readwrite"
	versionChange = "versionchange"

	notUpgrading = "The database is not running a version change transaction."
	nameTaken    = "An object store or index with the specified name already exists."

	// requestsPerTask keeps a long cursor from looking to the loop like a page that never rests.
	requestsPerTask = 32
)

type transaction struct {
	dom.Target
	window           *window.Window
	connection       *connection
	mode, durability string
	// An upgrade has an opening and no scope: it is alone with the whole database.
	opening *opening
	scope   []*storeSchema
	stores  map[*storeSchema]*store

	// awaited counts the locks that it does not hold yet.
	awaited int
	held    []*lock

	active, committing, finished bool
	err                          error
	queue                        []operation
	draft
}

// operation is the work of a request. One that changes the schema has no request.
type operation struct {
	request *request
	run     func(*bind.Realm) any
}

func init() {
	bind.DefineFor[*transaction](bind.Interface{Name: "IDBTransaction", Parent: "EventTarget", Members: func() []bind.Member {
		const finished = "The transaction has finished."
		return append(domapi.Handlers("abort", "complete", "error"),
			bind.Getter("objectStoreNames", func(_ bind.Call, t *transaction) any { return namesOf(t.reach()) }),
			bind.Getter("mode", func(_ bind.Call, t *transaction) any { return t.mode }),
			bind.Getter("durability", func(_ bind.Call, t *transaction) any { return t.durability }),
			bind.Getter("db", func(_ bind.Call, t *transaction) any { return t.connection }),
			bind.Getter("error", func(c bind.Call, t *transaction) any { return shownError(c, t.err) }),
			bind.Method("objectStore", 1, func(c bind.Call, t *transaction) any {
				name := c.String(0)
				webidl.Need(c, !t.finished, "InvalidStateError", finished)
				return t.store(needStore(c, t.reach(), name))
			}),
			bind.Void("commit", 0, func(c bind.Call, t *transaction) {
				webidl.Need(c, t.isActive(), "InvalidStateError", "The transaction is not active.")
				t.committing = true
			}),
			bind.Void("abort", 0, func(c bind.Call, t *transaction) {
				webidl.Need(c, !t.finished && !t.committing, "InvalidStateError", finished)
				t.abort(nil)
			}),
		)
	}})
}

// EventParent is the transaction's connection.
func (t *transaction) EventParent() dom.EventTarget { return t.connection }

func (t *transaction) reach() []*storeSchema {
	if t.mode == versionChange {
		return t.connection.schema.Stores
	}
	return t.scope
}

func (t *transaction) store(s *storeSchema) *store {
	if t.stores[s] == nil {
		t.stores[s] = &store{transaction: t, storeSchema: s, indexes: map[*indexSchema]*index{}}
	}
	return t.stores[s]
}

func (t *transaction) isActive() bool { return t.active && !t.committing && !t.finished }

func (t *transaction) needActive(c bind.Call) {
	webidl.Need(c, t.isActive(), "TransactionInactiveError", "The transaction is not active.")
}

func (t *transaction) needWritable(c bind.Call) {
	t.needActive(c)
	webidl.Need(c, t.mode != readOnly, "ReadOnlyError", "The transaction is read-only.")
}

// ask queues a request. What run gives is its result, or its error; nil is undefined.
func (t *transaction) ask(source any, run func(*bind.Realm) any) *request {
	r := &request{window: t.window, source: source, transaction: t}
	t.queue = append(t.queue, operation{r, run})
	return r
}

func (t *transaction) start() {
	if s := t.connection.schema; !t.finished && catalogOf(t.window).schema(s.Name).ID != s.ID {
		t.connection.lose()
	}
	t.work()
}

func (t *transaction) wake() { t.window.Scope.Queue(t.work) }

// work runs requests, and commits once there are none: nothing can then make the transaction active again.
func (t *transaction) work() {
	t.active = false
	for range requestsPerTask {
		if t.finished {
			return
		}
		if len(t.queue) == 0 {
			t.commit()
			return
		}
		t.perform(t.queue[0])
	}
	t.wake()
}

func (t *transaction) perform(op operation) {
	result, err := t.attempt(op.run)
	if t.finished {
		return
	}
	if err != nil && (op.request == nil || t.committing) {
		t.abort(err)
		return
	}
	fifo.Shift(&t.queue)
	if op.request == nil {
		return
	}
	e := op.request.settle(result, err)
	t.deliver(op.request, e)
	if err != nil && !e.Canceled {
		t.abort(err)
	}
}

func (t *transaction) attempt(run func(*bind.Realm) any) (result any, err error) {
	realm := t.window.Realm()
	if failure := realm.Enter(func() { result = run(realm) }); failure != nil {
		if exception, ok := bind.Unwrap[*dom.Exception](realm, realm.Thrown(failure)); ok {
			return nil, exception
		}
		return nil, dom.Throw("UnknownError", "The operation failed.")
	}
	if err, failed := result.(error); failed {
		return nil, err
	}
	return result, nil
}

// deliver fires a request's event, during which the transaction is active.
func (t *transaction) deliver(r *request, e *dom.Event) {
	t.active = true
	threw := fire(t.window, r, e)
	t.active = false
	if threw && !t.committing {
		t.abort(dom.Throw("AbortError", "Uncaught exception in event handler."))
	}
}

func (t *transaction) commit() {
	if err := t.save(); err != nil {
		t.abort(err)
		return
	}
	t.finish(false)
	t.conclude(dom.NewEvent("Event", "complete", 0, nil))
}

func (t *transaction) abort(err error) {
	if t.finished {
		return
	}
	t.err = err
	for _, op := range t.queue {
		if r := op.request; r != nil {
			t.window.Scope.Queue(func() { fire(t.window, r, r.settle(nil, dom.Throw("AbortError", "The transaction was aborted."))) })
		}
	}
	t.window.Scope.Queue(func() { t.conclude(dom.NewEvent("Event", "abort", dom.Bubbles, nil)) })
	t.finish(true)
}

// finish lets other transactions at the stores. It runs no script.
func (t *transaction) finish(undo bool) {
	if undo {
		t.rollBack()
	}
	t.finished, t.queue, t.draft = true, nil, draft{}
	t.connection.database.release(t)
}

func (t *transaction) conclude(e *dom.Event) {
	db := t.connection
	db.upgrade = nil
	fire(t.window, t, e)
	delete(db.transactions, t)
	if db.closing {
		db.close()
	}
	if t.opening != nil {
		t.opening.upgraded(db, e.Type == "abort")
	}
}
