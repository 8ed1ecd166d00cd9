package journal

import (
	"bytes"
	"encoding/binary"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"syscall"

	"github.com/hesod/hesod/cassette"
	"github.com/hesod/hesod/internal/fault"
	"github.com/hesod/hesod/internal/filelock"
)

// A persisted log's file starts with magic, the format's version (4 bytes), the
// position of its latest snapshot (8) and a frame that holds its Header.
const (
	magic         = "hesod session\n"
	formatVersion = 1
	snapshotSlot  = int64(len(magic) + 4)
	headerAt      = snapshotSlot + 8

	// leastBetweenSnapshots bounds how much of a log has to be read to open it.
	leastBetweenSnapshots = 256 << 10
)

// Header is what a persisted session was made with.
type Header struct {
	ID, Name string
	Options  Options
	Policy
}

// Policy is what a session may reach. No plat holds it: a refusal is recorded as any failed request is.
type Policy struct {
	PublicOnly bool
	Hosts      cassette.Hosts
}

func cannotWrite(path string, err error) error {
	if errors.Is(err, syscall.ENOSPC) || errors.Is(err, syscall.EDQUOT) || errors.Is(err, syscall.EFBIG) {
		return fault.New("disk_full", "the disk that holds %s is full; what was saved before is intact", path)
	}
	return fault.New("session_not_saved", "cannot save the session: %v", err)
}

// Create makes a persisted log, and fails with fs.ErrExist if the path is taken.
func Create(path string, header Header) (*Log, error) {
	folder := filepath.Dir(path)
	if err := os.MkdirAll(folder, 0o700); err != nil {
		return nil, cannotWrite(path, err)
	}
	// The file gets its name only once it is whole and locked.
	file, err := os.CreateTemp(folder, ".new-")
	if err != nil {
		return nil, cannotWrite(path, err)
	}
	defer func() { _ = os.Remove(file.Name()) }() // one left behind is only clutter
	start := appendFrame(append(binary.LittleEndian.AppendUint32([]byte(magic), formatVersion), make([]byte, 8)...), header)
	_, err = file.Write(start)
	if err = errors.Join(err, file.Sync(), filelock.Try(file)); err == nil {
		err = os.Link(file.Name(), path)
	}
	if err != nil {
		if _ = file.Close(); errors.Is(err, fs.ErrExist) {
			return nil, err
		}
		return nil, cannotWrite(path, err)
	}
	if dir, err := os.Open(folder); err == nil {
		_, _ = dir.Sync(), dir.Close() // not every system can sync a folder
	}
	return &Log{file: file, path: path, base: int64(len(start))}, nil
}

// ReadHeader reads a persisted log's header, whoever has it open.
func ReadHeader(path string) (Header, error) {
	file, err := os.Open(path)
	if err != nil {
		return Header{}, err
	}
	l := &Log{file: file, path: path}
	defer l.Close()
	header, _, err := l.readStart()
	return header, err
}

func (l *Log) readStart() (header Header, snapshot int64, err error) {
	info, err := l.file.Stat()
	if err != nil {
		return header, 0, err
	}
	start := make([]byte, headerAt)
	if _, err := l.file.ReadAt(start, 0); err != nil || !bytes.HasPrefix(start, []byte(magic)) {
		return header, 0, fault.New("session_corrupt", "%s is not a hesod session", l.path)
	}
	if version := binary.LittleEndian.Uint32(start[len(magic):]); version != formatVersion {
		return header, 0, fault.New("unsupported_version", "%s has format version %d, and this release reads version %d", l.path, version, formatVersion)
	}
	if l.base, err = readFrame(l.file, headerAt, info.Size(), &header); err != nil {
		return header, 0, fault.New("session_corrupt", "the header of %s is damaged: %v", l.path, err)
	}
	l.stored = info.Size() - l.base
	return header, int64(binary.LittleEndian.Uint64(start[snapshotSlot:])), nil
}

// Open locks a persisted log and drops a torn last write. It gives the entries
// from the latest snapshot on. It fails with filelock.ErrHeld or fs.ErrNotExist.
func Open(path string) (l *Log, header Header, entries []Entry, err error) {
	file, err := os.OpenFile(path, os.O_RDWR, 0)
	if err != nil {
		return nil, header, nil, err
	}
	l = &Log{file: file, path: path}
	if header, entries, err = l.recover(); err != nil {
		l.Close()
		return nil, header, nil, err
	}
	return l, header, entries, nil
}

func (l *Log) recover() (header Header, entries []Entry, err error) {
	if err := filelock.Try(l.file); err != nil {
		return header, nil, err
	}
	// Whoever had the lock may have deleted the file before letting go.
	opened, openErr := l.file.Stat()
	if named, err := os.Stat(l.path); err != nil || openErr != nil || !os.SameFile(opened, named) {
		return header, nil, fs.ErrNotExist
	}
	header, at, err := l.readStart()
	if err != nil {
		return header, nil, err
	}
	at = max(at, 0)
	for unproven := at > 0; unproven || at < l.Size(); unproven = false {
		entry, next, err := l.read(at)
		if unproven && (err != nil || entry.Snapshot == nil) {
			at = 0 // the pointer is only a short cut
			continue
		}
		if errors.Is(err, errTorn) {
			l.stored = at
			return header, entries, l.file.Truncate(l.base + at)
		} else if err != nil {
			return header, nil, err
		}
		if entry.Snapshot != nil {
			entries, l.snapshotEnd, l.snapshotSize = nil, next, next-at
		}
		entries, at = append(entries, entry), next
	}
	return header, entries, nil
}

// NeedsSnapshot reports whether enough has been persisted since the last one to be worth another.
func (l *Log) NeedsSnapshot() bool { return l.WorthSnapshot(l.snapshotEnd) }

// WorthSnapshot reports whether it pays to save one so as not to read from a position again.
func (l *Log) WorthSnapshot(position int64) bool {
	return l.Persisted() && l.Size()-position > max(leastBetweenSnapshots, 2*l.snapshotSize)
}

// Save adds a snapshot to a persisted log, from which it will next be opened.
func (l *Log) Save(snapshot *Snapshot) error {
	at := l.Size()
	l.tail = appendFrame(l.tail, frame{Snapshot: snapshot})
	l.snapshotEnd, l.snapshotSize = l.Size(), l.Size()-at
	if err := l.Flush(true); err != nil {
		return err
	}
	if _, err := l.file.WriteAt(binary.LittleEndian.AppendUint64(nil, uint64(at)), snapshotSlot); err != nil {
		return cannotWrite(l.path, err)
	}
	return nil
}

// Delete removes a persisted log's file, and closes the log.
func (l *Log) Delete() error {
	path := l.path
	if !l.Persisted() {
		l.Close()
		return nil
	}
	// Removing it first keeps the lock to the end, but Windows cannot remove an open file.
	err := os.Remove(path)
	if l.Close(); err == nil {
		return nil
	}
	return os.Remove(path)
}
