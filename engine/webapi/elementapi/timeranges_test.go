package elementapi_test

import (
	"testing"

	"github.com/hesod/hesod/engine/enginetest"
)

func TestMediaHasNoTimeRanges(t *testing.T) {
	p := enginetest.Load(t, `<video id=v></video>`)
	p.Want(`[v.buffered, v.played, v.seekable].map(ranges => ranges.length)`, `[0,0,0]`)
	p.Want(`try { v.buffered.end(0) } catch (e) { e.name }`, `"IndexSizeError"`)
}
