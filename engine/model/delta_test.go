package model

import (
	"encoding/hex"
	"fmt"
	"math/rand/v2"
	"reflect"
	"slices"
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

func randomSnapshot(r *rand.Rand) Snapshot {
	either := func() string { return []string{"a", "a", "a", "b"}[r.IntN(4)] }
	s := Snapshot{Title: either(), Text: either(), Forms: []Form{{Ref: "@e0", Method: either(), SubmitRef: either()}}}
	for ref := range 6 {
		if r.IntN(8) > 0 {
			s.Actions = append(s.Actions, NamedRef{fmt.Sprint("@e", ref), either()})
		}
	}
	if r.IntN(4) == 0 {
		slices.Reverse(s.Actions)
	}
	for _, ref := range r.Perm(2) {
		s.Forms[0].Inputs = append(s.Forms[0].Inputs, Input{Ref: fmt.Sprint("@e", ref), Name: either(), Type: either()})
	}
	return s
}

func TestSnapshotsCompareAsTheirDigestsDo(t *testing.T) {
	r := rand.New(rand.NewPCG(5, 6))
	onlyIn := func(a, b Snapshot) []NamedRef {
		return slices.DeleteFunc(append([]NamedRef{}, a.Actions...), func(n NamedRef) bool { return slices.Contains(b.Actions, n) })
	}
	for range 3000 {
		old, now := randomSnapshot(r), randomSnapshot(r)
		want := Delta(new(old.Digest()), now.Digest())
		want.ActionsAdded, want.ActionsRemoved = onlyIn(now, old), onlyIn(old, now)
		if got := now.ChangesFrom(old); !reflect.DeepEqual(got, want) {
			t.Fatalf("from %v to %v\n got %v\nwant %v", old, now, got, want)
		}
	}
}
