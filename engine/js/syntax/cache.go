package syntax

import (
	"sync"

	"github.com/hesod/hesod/internal/lru"
)

// A program's weight is an estimate: compiled code is about ten times its
// minified source.
const (
	cacheBytes      = 256 << 20
	patternBytes    = 4 << 20
	inputBytes      = 256 << 10
	bytesPerChar    = 12
	bytesPerProgram = 1 << 10
)

// Patterns and console input are kept apart, so that thousands of those push out no script.
var shared, patterns, inputs = newCache(cacheBytes), newCache(patternBytes), newCache(inputBytes)

type kind uint8

const (
	scriptKind kind = iota
	functionKind
	moduleKind
	evalKind
)

// key holds the whole source, which the program keeps alive anyway.
type key struct {
	kind        kind
	url, source string
}

func (k key) weight() int { return bytesPerProgram + len(k.url) + bytesPerChar*len(k.source) }

// compilation gives a program, and compiles it the first time.
type compilation = func() (*Program, error)

// cache keeps the most recently used programs, and errors too.
type cache struct{ recent *lru.Cache[key, compilation] }

func newCache(limit int) cache { return cache{lru.New[key, compilation](limit)} }

// get calls compile at most once for concurrent requests with one key.
func (c cache) get(k key, compile compilation) (*Program, error) {
	return c.recent.Ensure(k, k.weight(), func() compilation { return sync.OnceValues(compile) })()
}
