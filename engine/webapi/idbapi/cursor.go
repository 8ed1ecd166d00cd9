package idbapi

import (
	"math"

	"github.com/dop251/goja"

	"github.com/hesod/hesod/engine/bind"
	"github.com/hesod/hesod/engine/webapi/webidl"
	"github.com/hesod/hesod/engine/wrapped"
)

type cursor struct {
	wrapped.Value
	source    source
	request   *request
	within    *keyRange
	direction direction
	withValue bool

	position entry
	shown    *snapshot
	// arrived says that it is at a record, and has not been asked to move on.
	arrived bool
}

func init() {
	bind.Classify(func(cur *cursor) string {
		if cur.withValue {
			return "IDBCursorWithValue"
		}
		return "IDBCursor"
	})
	bind.Define(bind.Interface{Name: "IDBCursor", Members: func() []bind.Member {
		return []bind.Member{
			bind.Getter("source", func(_ bind.Call, cur *cursor) any { return cur.source }),
			bind.Getter("direction", func(_ bind.Call, cur *cursor) any { return cur.direction }),
			bind.Getter("key", func(_ bind.Call, cur *cursor) any { return cur.shown.key }),
			bind.Getter("primaryKey", func(_ bind.Call, cur *cursor) any { return cur.shown.primaryKey }),
			bind.Getter("request", func(_ bind.Call, cur *cursor) any { return cur.request }),
			bind.Void("advance", 1, advance),
			bind.Void("continue", 0, continueTo),
			bind.Void("continuePrimaryKey", 2, continueToPrimaryKey),
			bind.Method("update", 1, update),
			bind.Method("delete", 0, func(c bind.Call, cur *cursor) any {
				s := cur.needWritable(c)
				return s.transaction.ask(cur, s.deleter(only(cur.position.primary)))
			}),
		}
	}})
	bind.Define(bind.Interface{Name: "IDBCursorWithValue", Parent: "IDBCursor", Members: func() []bind.Member {
		return []bind.Member{bind.Getter("value", func(_ bind.Call, cur *cursor) any { return cur.shown.value })}
	}})
}

func openCursor(c bind.Call, s source, withValue bool) any {
	d := direction(webidl.EnumArg(c, 1, directions...))
	needReadable(c, s)
	cur := &cursor{source: s, within: optionalRangeArg(c), direction: d, withValue: withValue}
	cur.request = askOf(c, s, cur.mover(entry{}, 1))
	return cur.request
}

func (cur *cursor) mover(target entry, steps int64) func(*bind.Realm) any {
	return func(r *bind.Realm) any {
		for range steps {
			if cur.position = cur.source.entries().next(cur.within, cur.direction, cur.position, target); cur.position.key == nil {
				break
			}
		}
		cur.shown = snapshotOf(r, cur.position, cur.withValue)
		if cur.arrived = cur.position.key != nil; !cur.arrived {
			return goja.Null()
		}
		return cur
	}
}

func (cur *cursor) needUsable(c bind.Call) {
	cur.request.transaction.needActive(c)
	needPresent(c, cur.source)
}

func (cur *cursor) needArrived(c bind.Call) {
	cur.needUsable(c)
	webidl.Need(c, cur.arrived, "InvalidStateError", "The cursor is being iterated or has iterated past its end.")
}

func (cur *cursor) needWritable(c bind.Call) *store {
	cur.request.transaction.needWritable(c)
	cur.needArrived(c)
	webidl.Need(c, cur.withValue, "InvalidStateError", "The cursor is a key cursor.")
	return cur.source.owner()
}

func (cur *cursor) move(c bind.Call, target entry, steps int64) {
	cur.needArrived(c)
	webidl.Need(c, target.key == nil || cur.direction.order(cur.position, target) < 0, "DataError", "The parameter is not beyond this cursor's position.")
	cur.arrived, cur.request.done = false, false
	t := cur.request.transaction
	t.queue = append(t.queue, operation{cur.request, cur.mover(target, steps)})
}

func advance(c bind.Call, cur *cursor) {
	steps := webidl.EnforceRange(c.Realm, c.Arg(0), math.MaxUint32)
	webidl.Require(c.Realm, steps > 0, "The count must be greater than 0.")
	cur.move(c, entry{}, steps)
}

func continueTo(c bind.Call, cur *cursor) {
	var target entry
	cur.needArrived(c)
	if c.Has(0) {
		target.key = keyArg(c, 0)
	}
	cur.move(c, target, 1)
}

func continueToPrimaryKey(c bind.Call, cur *cursor) {
	cur.needUsable(c)
	_, isIndex := cur.source.(*index)
	webidl.Need(c, isIndex && !cur.direction.unique(), "InvalidAccessError", "The cursor is not over an index, or skips equal keys.")
	cur.needArrived(c)
	cur.move(c, entry{keyArg(c, 0), &record{primary: keyArg(c, 1)}}, 1)
}

func update(c bind.Call, cur *cursor) any {
	s := cur.needWritable(c)
	w := s.newWrite(c, cur.position.primary, true)
	if s.KeyPath != nil {
		k := keyOf(c.Realm, s.KeyPath.evaluate(c.Realm, w.copied))
		webidl.Need(c, k != nil && k.compare(w.key) == 0, "DataError", "The value's key is not the cursor's.")
	}
	return s.transaction.ask(cur, w.run)
}
