package deque

import (
	"math/rand/v2"
	"slices"
	"testing"
)

func TestAListIsWhatASliceWouldBe(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	var list List[int]
	var plain []int
	for step := 1; step < 5000; step++ {
		first := []int{0, len(plain), random.IntN(len(plain) + 1)}[random.IntN(3)]
		end := min(len(plain), first+random.IntN(5))
		items := []int{step, -step, step << 16}[:random.IntN(4)]
		list.Replace(first, end, items...)
		if plain = slices.Replace(plain, first, end, items...); !slices.Equal(list.Items(), plain) {
			t.Fatalf("step %d: got %v, want %v", step, list.Items(), plain)
		}
		if slices.ContainsFunc(list.room[:list.start], func(item int) bool { return item != 0 }) {
			t.Fatalf("step %d keeps an item that has left", step)
		}
		if got, want := IndexNear(plain, step, random.IntN(len(plain)+2)), slices.Index(plain, step); got != want {
			t.Fatalf("step %d is at %d, want %d", step, got, want)
		}
	}
}

func TestAQueueStaysSmall(t *testing.T) {
	var list List[int]
	list.Replace(0, 0, 1, 2, 3)
	for i := range 10_000 {
		list.Replace(0, 1)
		list.Replace(2, 2, i)
	}
	if cap(list.room) > 32 {
		t.Errorf("three items have room for %d", cap(list.room))
	}
}
