package style

import "github.com/hesod/hesod/internal/deque"

// edits says how many items at each end of a list are as they were when it was last read. The zero value has none.
type edits struct {
	made       bool
	head, tail int
}

// note is for an edit that leaves so many items before it and after it.
func (e *edits) note(head, tail int) {
	if e.made {
		head, tail = min(head, e.head), min(tail, e.tail)
	}
	*e = edits{true, head, tail}
}

// runs is a list made from another, each of whose items, a K, gave a run of Ts. It is edited a whole run at a time.
type runs[K any, T comparable] struct {
	keys  deque.List[K]
	sizes deque.List[int]
	items deque.List[T]
}

// batch is a few runs that are yet to be put in a list.
type batch[K any, T comparable] struct {
	keys  []K
	sizes []int
	items []T
}

// endRun makes a run of the items from start on.
func (b *batch[K, T]) endRun(key K, start int) {
	b.keys, b.sizes = append(b.keys, key), append(b.sizes, len(b.items)-start)
}

// bounds gives the items of the runs from first to end.
func (r *runs[K, T]) bounds(first, end int) (start, stop int) {
	sizes := r.sizes.Items()
	if first < len(sizes)-end {
		start = sum(sizes[:first])
		return start, start + sum(sizes[first:end])
	}
	stop = r.items.Len() - sum(sizes[end:])
	return stop - sum(sizes[first:end]), stop
}

func sum(numbers []int) (total int) {
	for _, n := range numbers {
		total += n
	}
	return total
}

// replace puts other runs in the place of those from first to end, and gives how many items at each end of the list are as they were.
func (r *runs[K, T]) replace(first, end int, with batch[K, T]) (changed edits) {
	start, stop := r.bounds(first, end)
	old, fresh := r.items.Items(), with.items
	head, tail := deque.CommonEnds(old[start:stop], fresh)
	start, stop, fresh = start+head, stop-tail, fresh[head:len(fresh)-tail]
	r.keys.Replace(first, end, with.keys...)
	r.sizes.Replace(first, end, with.sizes...)
	r.items.Replace(start, stop, fresh...)
	return edits{len(fresh) > 0 || start < stop, start, len(old) - stop}
}
