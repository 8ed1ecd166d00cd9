package loop

import "container/heap"

type timerEntry struct {
	timer  *Timer
	due    int64
	ticket int
}

func (e timerEntry) stale() bool { return e.ticket != e.timer.ticket || !e.timer.live() }

// timerQueue is a heap by due time. Entries go stale instead of being removed.
type timerQueue []timerEntry

func (q *timerQueue) first() *Timer {
	for len(*q) > 0 {
		if !(*q)[0].stale() {
			return (*q)[0].timer
		}
		heap.Pop(q)
	}
	return nil
}

func (q *timerQueue) Len() int { return len(*q) }

func (q *timerQueue) Swap(i, j int) { (*q)[i], (*q)[j] = (*q)[j], (*q)[i] }

func (q *timerQueue) Push(x any) { *q = append(*q, x.(timerEntry)) }

func (q *timerQueue) Less(i, j int) bool {
	a, b := (*q)[i], (*q)[j]
	return a.due < b.due || a.due == b.due && a.ticket < b.ticket
}

func (q *timerQueue) Pop() any {
	last := len(*q) - 1
	(*q)[last] = timerEntry{}
	*q = (*q)[:last]
	return nil
}
