package journal

import (
	"bytes"
	"encoding/binary"
	"errors"
	"hash/crc32"
	"io"
	"os"
	"slices"
	"sync"

	"github.com/hesod/hesod/internal/codec"
	"github.com/hesod/hesod/internal/fault"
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

// spareBodies holds what frames are read into. Nothing that is decoded from one points into it.
var spareBodies sync.Pool

// A frame is its content's length, a checksum of that length, a checksum of
// the content, and the content. With the first, a damaged length cannot pass for a torn write.
const frameHeader = 12

// checksum leaves it to the first frame to build the tables, which a worker never needs.
func checksum(data []byte) uint32 { return crc32.Checksum(data, crc32.MakeTable(crc32.Castagnoli)) }

// errTorn says that the log ends inside a frame.
var errTorn = errors.New("the last write is incomplete")

// frame is one entry of a log; exactly one of Step and Snapshot is set.
type frame struct {
	// Step holds the events since the step's previous frame, and the rest of it as it now stands.
	Step *Step `cbor:",omitempty"`
	// Continues says that the step has an earlier frame, and Unfinished that it will have a later one.
	Continues, Unfinished bool `cbor:",omitempty"`

	Snapshot *Snapshot `cbor:",omitempty"`
}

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

func appendFrame(data []byte, content any) []byte {
	start := len(data)
	data = codec.Append(append(data, make([]byte, frameHeader)...), content)
	header, body := data[start:], data[start+frameHeader:]
	binary.LittleEndian.PutUint32(header, uint32(len(body)))
	binary.LittleEndian.PutUint32(header[4:], checksum(header[:4]))
	binary.LittleEndian.PutUint32(header[8:], checksum(body))
	return data
}

// readFrame decodes the frame at a position of data that ends at size, and gives where the next one starts.
func readFrame(from io.ReaderAt, at, size int64, into any) (next int64, err error) {
	var header [frameHeader]byte
	if at+frameHeader > size {
		return 0, errTorn
	}
	if _, err := from.ReadAt(header[:], at); err != nil {
		return 0, err
	}
	next = at + frameHeader + int64(binary.LittleEndian.Uint32(header[:]))
	switch {
	case header == [frameHeader]byte{}:
		return 0, errTorn // a power cut can leave a file longer than its content
	case checksum(header[:4]) != binary.LittleEndian.Uint32(header[4:]):
		return 0, damage(from, at, size)
	case next > size:
		return 0, errTorn
	}
	buffer, _ := spareBodies.Get().(*[]byte)
	if length := int(next - at - frameHeader); buffer == nil || cap(*buffer) < length {
		buffer = new(slices.Grow([]byte(nil), length))
	}
	defer spareBodies.Put(buffer)
	body := (*buffer)[:next-at-frameHeader]
	if _, err := from.ReadAt(body, at+frameHeader); err != nil {
		return 0, err
	}
	if checksum(body) != binary.LittleEndian.Uint32(header[8:]) {
		return 0, damage(from, at, size)
	}
	return next, codec.Decode(body, into)
}

// damage tells a bad last write, which can be dropped, from a bad frame that has good ones after it.
func damage(from io.ReaderAt, at, size int64) error {
	rest := make([]byte, size-at)
	if _, err := from.ReadAt(rest, at); err != nil {
		return err
	}
	for i := 1; i+frameHeader <= len(rest); i++ {
		if header := rest[i:]; checksum(header[:4]) == binary.LittleEndian.Uint32(header[4:]) {
			end := int64(i+frameHeader) + int64(binary.LittleEndian.Uint32(header))
			if end <= int64(len(rest)) && checksum(rest[i+frameHeader:end]) == binary.LittleEndian.Uint32(header[8:]) && end > int64(i+frameHeader) {
				return fault.New("session_corrupt", "the session's journal is damaged at byte %d", at)
			}
		}
	}
	return errTorn
}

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

// Entry is a step or a snapshot, and where it starts.
type Entry struct {
	Position int64
	Step     *Step
	// Unfinished says that the process ended during the step.
	Unfinished bool
	Snapshot   *Snapshot
}

// frameAt reads a frame, whose checksums say that it is whole but not that it makes sense.
func (l *Log) frameAt(at int64) (f frame, next int64, err error) {
	next, err = readFrame(l, at, l.Size(), &f)
	isStep, isSnapshot := f.Step != nil && f.Snapshot == nil, f.Step == nil && f.Snapshot != nil && !f.Continues && !f.Unfinished
	if err == nil && !isStep && !isSnapshot {
		err = fault.New("session_corrupt", "the session's journal has neither a step nor a snapshot at byte %d", at)
	}
	return f, next, err
}

// read gives the entry at a position, and where the next one starts.
func (l *Log) read(at int64) (entry Entry, next int64, err error) {
	first, next, err := l.frameAt(at)
	if err != nil {
		return entry, 0, err
	}
	entry = Entry{at, first.Step, first.Unfinished, first.Snapshot}
	for entry.Unfinished {
		more, end, err := l.frameAt(next)
		if errors.Is(err, errTorn) || err == nil && !more.Continues {
			break
		} else if err != nil {
			return entry, 0, err
		}
		more.Step.Events = append(entry.Step.Events, more.Step.Events...)
		entry.Step, entry.Unfinished, next = more.Step, more.Unfinished, end
	}
	return entry, next, nil
}

// Step gives the step that Append put at a position.
func (l *Log) Step(position int64) (*Step, error) {
	if l.held != nil {
		return l.held.steps[position], nil
	}
	entry, _, err := l.read(position)
	if err == nil && entry.Step == nil {
		err = fault.New("session_corrupt", "the session's journal has no step at byte %d", position)
	}
	return entry.Step, err
}

// Steps gives every finished step.
func (l *Log) Steps() ([]*Step, error) {
	if l.held != nil {
		return slices.Clone(l.held.steps), nil
	}
	return l.steps(true)
}

// StepsToLastResult is Steps for a reader who wants no result but the last.
func (l *Log) StepsToLastResult() ([]*Step, error) { return l.steps(false) }

func (l *Log) steps(allResults bool) (steps []*Step, err error) {
	for at := int64(0); at < l.Size(); {
		var entry Entry
		if entry, at, err = l.read(at); err != nil {
			return nil, err
		}
		if entry.Step == nil || entry.Unfinished {
			continue
		}
		if len(steps) > 0 && !allResults {
			steps[len(steps)-1].Result = nil
		}
		steps = append(steps, entry.Step)
	}
	return steps, nil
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
