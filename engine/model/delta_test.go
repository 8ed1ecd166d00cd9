package model

import (
	"encoding/hex"
	"strings"
	"testing"

	"lukechampine.com/blake3"
)

func TestALargeTextHashesAsItsCopyWould(t *testing.T) {
	text := strings.Repeat("Green tea. ", 60_000)
	sum := blake3.Sum256([]byte("before" + text + "after"))
	for _, size := range []int{16, 32} {
		if got, want := hashOf(size, "before", text, "after"), hex.EncodeToString(sum[:size]); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}
