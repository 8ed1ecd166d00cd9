package supervisor

import (
	"bytes"
	"context"
	"io"
	"os"
	"sort"
	"sync"

	"github.com/hesod/hesod/internal/fault"
	"github.com/hesod/hesod/internal/unnamed"
)

// markSpacing is how many bytes of events one entry of a log's index stands for.
const markSpacing = 1 << 20

// mark is a place in a log: after so many events, in so many bytes.
type mark struct {
	count int
	size  int64
}

// eventLog is a file of JSON Lines with one writer, who never waits for its readers.
type eventLog struct {
	file *os.File
	// written is the file's size, which only the writer knows until it has stored whole events.
	written int64

	mu    sync.Mutex
	state logState
	index []mark
	// holders are the supervisor and the readers. The last to leave closes the file.
	holders int
}

type logState struct {
	mark
	ended bool
	// changed is closed when this state is out of date.
	changed chan struct{}
}

func newEventLog(path string) (*eventLog, error) {
	l := &eventLog{state: logState{changed: make(chan struct{})}, index: []mark{{}}, holders: 1}
	var err error
	if path == "" {
		if l.file, err = unnamed.File(os.O_APPEND); err != nil {
			return nil, unwritable(err)
		}
	} else if l.file, err = os.OpenFile(path, os.O_RDWR|os.O_APPEND|os.O_CREATE|os.O_EXCL, 0o600); err != nil {
		return nil, fault.Input(fault.InvalidArgument, "`events_path` must name a new file: %v", err)
	}
	return l, nil
}

// write stores the start of what the next append completes.
func (l *eventLog) write(start []byte) error {
	n, err := l.file.Write(start)
	l.written += int64(n)
	return err
}

// append stores count events.
func (l *eventLog) append(lines []byte, count int) error {
	if err := l.write(lines); err != nil {
		return err
	}
	l.update(func(s *logState) {
		s.count, s.size = s.count+count, l.written
		if s.size-l.index[len(l.index)-1].size >= markSpacing {
			l.index = append(l.index, s.mark)
		}
	})
	return nil
}

func (l *eventLog) end() { l.update(func(s *logState) { s.ended = true }) }

func (l *eventLog) update(change func(*logState)) {
	l.mu.Lock()
	defer l.mu.Unlock()
	change(&l.state)
	close(l.state.changed)
	l.state.changed = make(chan struct{})
}

func (l *eventLog) view() logState {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.state
}

func (l *eventLog) hold() bool {
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.holders > 0 {
		l.holders++
	}
	return l.holders > 0
}

func (l *eventLog) release() {
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.holders--; l.holders == 0 {
		_ = l.file.Close() // every write was checked
	}
}

// before gives the last mark that is not past an event.
func (l *eventLog) before(sequence int) mark {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.index[max(0, sort.Search(len(l.index), func(i int) bool { return l.index[i].count > sequence })-1)]
}

func (l *eventLog) follow(ctx context.Context, from int, use func(lines []byte) error) error {
	start := l.before(from)
	reader, skip := lineReader{file: l.file, offset: start.size}, from-start.count
	for ctx.Err() == nil {
		state := l.view()
		if reader.offset == state.size {
			if state.ended {
				return nil
			}
			select {
			case <-state.changed:
			case <-ctx.Done():
			}
			continue
		}
		lines, err := reader.next(state.size)
		if err == io.EOF {
			return fault.New(StorageFailed, "%s was cut short by another program", l.file.Name())
		} else if err != nil {
			return err
		}
		for ; skip > 0 && len(lines) > 0; skip-- {
			lines = lines[bytes.IndexByte(lines, '\n')+1:]
		}
		if len(lines) > 0 {
			if err := use(lines); err != nil {
				return err
			}
		}
	}
	return context.Cause(ctx)
}
