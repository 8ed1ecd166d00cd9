package lru

import "testing"

func TestKeepsWhatWasUsedLastWithinTheBudget(t *testing.T) {
	cache := New[string, int](10)
	cache.Put("replaced", 1, 4)
	cache.Put("replaced", 2, 4)
	cache.Put("unused", 3, 4)
	cache.Get("replaced")
	cache.Put("new", 4, 4)
	cache.Put("huge", 5, 11)
	for key, want := range map[string]int{"replaced": 2, "unused": 0, "new": 4, "huge": 0} {
		if got, ok := cache.Get(key); got != want || ok != (want != 0) {
			t.Errorf("Get(%q) = %d, %v; want %d", key, got, ok, want)
		}
	}
}
