package cassette

import (
	"context"
	"io"
	"sync/atomic"

	"github.com/hesod/hesod/internal/limits"
)

// Budget bounds the bytes that several responses hold together. It is safe for concurrent use.
type Budget struct {
	// Limits gives the bound, which is [limits.StepSize].
	Limits limits.Set
	held   atomic.Int64
}

type budgetKey struct{}

// WithBudget gives a context whose responses through [Live] count against the budget until it ends.
func WithBudget(ctx context.Context, budget *Budget) context.Context {
	return context.WithValue(ctx, budgetKey{}, budget)
}

// charged makes what is read from a body count against the context's budget, if it has one.
func charged(ctx context.Context, body io.ReadCloser) io.ReadCloser {
	budget, found := ctx.Value(budgetKey{}).(*Budget)
	if !found {
		return body
	}
	b := &chargedBody{ReadCloser: body, ctx: ctx, budget: budget}
	context.AfterFunc(ctx, b.refund)
	return b
}

type chargedBody struct {
	io.ReadCloser
	ctx    context.Context
	budget *Budget
	held   atomic.Int64
}

func (b *chargedBody) Read(p []byte) (int, error) {
	n, err := b.ReadCloser.Read(p)
	total := b.budget.held.Add(int64(n))
	b.held.Add(int64(n))
	if set := b.budget.Limits; n > 0 && total > set.Of(limits.StepSize) {
		n, err = 0, set.Exceeded(limits.StepSize, "the responses in flight are too large together")
	}
	// A body that failed is thrown away, and a read may outlast the context.
	if err != nil && err != io.EOF || b.ctx.Err() != nil {
		b.refund()
	}
	return n, err
}

// release refunds bytes that a page has now seen. The body may be nil.
func (b *chargedBody) release(n int64) {
	if b != nil {
		held := b.held.Swap(0)
		b.held.Add(max(held-n, 0))
		b.budget.held.Add(-min(n, held))
	}
}

func (b *chargedBody) refund() { b.budget.held.Add(-b.held.Swap(0)) }
