package journal

import (
	"bytes"
	"errors"
	"io"
	"os"
	"slices"
	"sync"

	"github.com/hesod/hesod/internal/codec"
	"github.com/hesod/hesod/internal/unnamed"
)

const (
	// spillAt is how much of a journal that is not persisted stays in memory.
	spillAt = 1 << 20
	// leastSpilled is how much of one that is not in use is worth a file.
	leastSpilled = 32 << 10
)

// spareTails saves each new log from growing a buffer of its own, which would copy every page several times.
var spareTails sync.Pool

// Log is a session's steps, one after another. Its start is in a file and its
// end in memory. A persisted log's file has a name and is kept current; any
// other moves to a file without a name once it is large. The zero value is an
// empty log that is not persisted. It belongs to one goroutine.
type Log struct {
	file *os.File
	// base is where the steps start in the file, and stored how many of their bytes it holds.
	base, stored int64
	tail         []byte
	// path is set if the log is persisted.
	path string
	// held is set if the steps are kept as they are, and none of the rest is used.
	held *held

	// open is the step that has been appended only in part, from start, up to its noted events.
	open  *Step
	start int64
	noted int
	// snapshotEnd and snapshotSize describe the latest snapshot.
	snapshotEnd, snapshotSize int64
}

// Size is the length of the log in bytes.
func (l *Log) Size() int64 {
	if l.held != nil {
		return l.held.size
	}
	return l.stored + int64(len(l.tail))
}

// Persisted reports whether the log outlives the process.
func (l *Log) Persisted() bool { return l.path != "" }

// ReadAt reads the log's bytes, wherever they are.
func (l *Log) ReadAt(p []byte, at int64) (n int, err error) {
	if at < l.stored {
		if n, err = l.file.ReadAt(p[:min(int64(len(p)), l.stored-at)], l.base+at); err != nil {
			return n, err
		}
	}
	if n < len(p) {
		n += copy(p[n:], l.tail[min(at+int64(n)-l.stored, int64(len(l.tail))):])
	}
	if n < len(p) {
		return n, io.EOF
	}
	return n, nil
}

// Append adds what is new of a step, and gives the position from which [Log.Step] reads it.
// A step that is not finished is appended again later, with nothing else between.
func (l *Log) Append(step *Step, finished bool) (position int64) {
	if l.held != nil {
		return l.held.add(step)
	}
	if l.open != step {
		l.open, l.start, l.noted = step, l.Size(), 0
	}
	if l.tail == nil {
		if spare, found := spareTails.Get().(*[]byte); found {
			l.tail = *spare
		}
	}
	// A large step leaves memory in several frames, since each is copied as it is written and read.
	// A persisted log has had one at each request, and must not seem to have stopped anywhere else.
	for end := l.frameEnd(step); end < len(step.Events) && !l.Persisted(); end = l.frameEnd(step) {
		l.appendPart(Step{Events: step.Events}, end, false)
		l.Spill()
	}
	if l.appendPart(*step, len(step.Events), finished); finished {
		l.open = nil
	}
	return l.start
}

// frameEnd is where the next frame's events end.
func (l *Log) frameEnd(step *Step) int {
	end := l.noted
	for room := int64(spillAt); end < len(step.Events) && room > 0; end++ {
		room -= step.Events[end].Size()
	}
	return end
}

func (l *Log) appendPart(step Step, end int, finished bool) {
	step.Events, l.noted = step.Events[l.noted:end], end
	bulk := int64(len(step.Result))
	for _, event := range step.Events {
		bulk += event.Size()
	}
	l.tail = appendFrame(slices.Grow(l.tail, codec.Room(int(bulk))), frame{Step: &step, Continues: l.Size() > l.start, Unfinished: !finished})
}

// Flush writes a persisted log's end to its file, and with sync, to the disk.
// If that fails the file is as it was, and the next Flush tries again.
func (l *Log) Flush(sync bool) error {
	if !l.Persisted() {
		if len(l.tail) > spillAt {
			l.Spill()
		}
		return nil
	}
	if err := l.store(sync); err != nil {
		return cannotWrite(l.path, err)
	}
	return nil
}

func (l *Log) store(sync bool) error {
	if len(l.tail) == 0 {
		return nil
	}
	_, err := l.file.WriteAt(l.tail, l.base+l.stored)
	if err == nil && sync {
		err = l.file.Sync()
	}
	if err != nil {
		return errors.Join(err, l.file.Truncate(l.base+l.stored))
	}
	l.stored = l.Size()
	l.replaceTail(nil)
	return nil
}

func (l *Log) replaceTail(tail []byte) {
	if cap(l.tail) >= leastSpilled && cap(l.tail) <= 4*spillAt {
		spareTails.Put(new(l.tail[:0]))
	}
	l.tail = tail
}

// Shrink gives back the memory of a log that is not in use, unless that is little.
func (l *Log) Shrink() {
	if !l.Persisted() && l.Size() >= leastSpilled {
		l.Spill()
	} else if cap(l.tail) >= leastSpilled {
		l.replaceTail(bytes.Clone(l.tail))
	}
}

// Spill moves the log out of memory. If it cannot, the log simply stays there.
func (l *Log) Spill() {
	if l.file == nil && len(l.tail) > 0 {
		l.file, _ = unnamed.File(0)
	}
	if l.file != nil {
		_ = l.store(false)
	}
}

// Close lets go of the log's file and lock.
func (l *Log) Close() {
	if l.file != nil {
		_ = l.file.Close() // every write was checked when it was made
	}
	l.replaceTail(nil)
	*l = Log{}
}

// CopyTo fills an empty log with this one's bytes, so that positions mean the same in both.
func (l *Log) CopyTo(other *Log) error {
	for at := int64(0); at < l.Size(); at += spillAt + 1 {
		chunk := make([]byte, min(spillAt+1, l.Size()-at))
		if _, err := l.ReadAt(chunk, at); err != nil {
			return err
		}
		other.tail = append(other.tail, chunk...)
		if err := other.Flush(false); err != nil {
			return err
		}
	}
	return nil
}
