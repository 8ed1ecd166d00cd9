// Package deque is a list in which an edit costs only the way to the nearer end.
package deque

import "slices"

// List holds its items side by side. The zero value is empty.
type List[T any] struct {
	// room has the items from start on, and zeros before them.
	room  []T
	start int
}

// Items lists the items until the next edit.
func (l *List[T]) Items() []T { return l.room[l.start:] }

// Len counts the items.
func (l *List[T]) Len() int { return len(l.room) - l.start }

// Replace puts items in the place of those from first to end.
func (l *List[T]) Replace(first, end int, items ...T) {
	growth := len(items) - (end - first)
	if first >= l.Len()-end {
		if l.start > l.Len() && len(l.room)+growth > cap(l.room) {
			l.leaveRoom(0) // or a queue would grow for ever
		}
		l.room = slices.Replace(l.room, l.start+first, l.start+end, items...)
		return
	}
	if growth > l.start {
		l.leaveRoom(growth + l.Len()/2)
	}
	start := l.start - growth
	copy(l.room[start:], l.Items()[:first])
	copy(l.room[start+first:], items)
	clear(l.room[min(l.start, start):start])
	l.start = start
}

func (l *List[T]) leaveRoom(before int) {
	l.room, l.start = append(make([]T, before, before+l.Len()+l.Len()/2), l.Items()...), before
}

// IndexNear is [slices.Index] for a list without repeats. It looks first
// beside an index and at the last item, which is where a loop would be.
func IndexNear[T comparable](items []T, item T, near int) int {
	for _, i := range [...]int{near, near + 1, near - 1, len(items) - 1} {
		if 0 <= i && i < len(items) && items[i] == item {
			return i
		}
	}
	return slices.Index(items, item)
}

// CommonEnds counts the items that two lists begin with, and of the rest, those that they end with.
func CommonEnds[T comparable](a, b []T) (head, tail int) {
	shorter := min(len(a), len(b))
	for head < shorter && a[head] == b[head] {
		head++
	}
	for head+tail < shorter && a[len(a)-1-tail] == b[len(b)-1-tail] {
		tail++
	}
	return head, tail
}

// Differing lists the items that are in just one of two lists. It is quick if they differ in few places.
func Differing[T comparable](a, b []T) (differing []T) {
	head, tail := CommonEnds(a, b)
	for _, sides := range [...][2][]T{{a, b}, {b, a}} {
		for _, item := range sides[0][head : len(sides[0])-tail] {
			if !slices.Contains(sides[1], item) {
				differing = append(differing, item)
			}
		}
	}
	return differing
}
