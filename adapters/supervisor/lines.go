package supervisor

import (
	"bytes"
	"cmp"
	"io"
	"os"
	"runtime/debug"
	"slices"
)

// chunkSize is how much is read at a time.
const chunkSize = 128 << 10

// longLine is the length from which a spare copy costs more than a collection does.
const longLine = 32 << 20

// lineReader reads whole lines, of any length, from a file that is growing. It keeps no
// unfinished line, but reads it again when its end has come, into memory of just that size.
type lineReader struct {
	file   *os.File
	offset int64
	// unfinished is how many of the bytes before offset belong to a line that has no end yet.
	unfinished int64
	chunk      []byte
}

// next reads one chunk, short of the offset limit, and gives the lines that it
// completes, which may be none. They last until the next call. With nothing to read it gives io.EOF.
func (r *lineReader) next(limit int64) ([]byte, error) {
	// The start of a short line is read again with its end.
	again := int(r.unfinished)
	if again > chunkSize {
		again = 0
	}
	size := again + int(min(chunkSize, limit-r.offset))
	r.chunk = slices.Grow(r.chunk[:0], size)[:size]
	n, err := r.file.ReadAt(r.chunk, r.offset-int64(again))
	if n <= again {
		return nil, cmp.Or(err, io.EOF)
	}
	start := r.offset - r.unfinished
	r.offset += int64(n - again)
	last := bytes.LastIndexByte(r.chunk[again:n], '\n')
	if last < 0 {
		r.unfinished = r.offset - start
		return nil, nil
	}
	lines := r.chunk[:again+last+1]
	whole := r.unfinished == int64(again)
	if r.unfinished = int64(n - len(lines)); whole {
		return lines, nil
	}
	return r.read(start, r.offset-r.unfinished)
}

func (r *lineReader) read(start, end int64) ([]byte, error) {
	if end-start >= longLine {
		debug.FreeOSMemory() // or the copies of the last such line would stay beside this one
	}
	data := make([]byte, end-start)
	n, err := r.file.ReadAt(data, start)
	return data[:n], err
}

// rest is what has been read of a line that has no end yet.
func (r *lineReader) rest() []byte {
	line, _ := r.read(r.offset-r.unfinished, r.offset) // an engine that empties its output loses what was there
	return line
}
