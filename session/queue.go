package session

import (
	"context"
	"sync"

	"github.com/hesod/hesod/internal/verb"
)

// queue runs jobs one at a time, in the order that they were admitted.
type queue struct {
	mu sync.Mutex
	// last is closed when the latest job so far is done.
	last chan struct{}
}

// admit takes the next place. A job that is cancelled while it waits never runs.
func (q *queue) admit(ctx context.Context, run verb.Job) verb.Job {
	done := make(chan struct{})
	q.mu.Lock()
	ahead := q.last
	q.last = done
	q.mu.Unlock()
	return func() (any, error) {
		if ahead != nil {
			select {
			case <-ahead:
			case <-ctx.Done():
				go func() {
					<-ahead
					close(done)
				}()
				return nil, ctx.Err()
			}
		}
		defer close(done)
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		return run()
	}
}
