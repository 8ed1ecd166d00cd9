package cassette

import (
	"crypto/rand"
	"io"
	"net/http"
	"net/http/httptest"
	"testing"

	"github.com/hesod/hesod/internal/limits"
)

// endlessEvents answers with a body that is always ready and never ends.
type endlessEvents struct{}

func (endlessEvents) RoundTrip(req *http.Request) (*http.Response, error) {
	body := charged(req.Context(), io.NopCloser(rand.Reader))
	return &http.Response{StatusCode: http.StatusOK, Header: http.Header{"Content-Type": {"text/event-stream"}}, ContentLength: -1, Body: body}, nil
}

func TestAStreamReadsOnlySoFarAhead(t *testing.T) {
	budget := &Budget{Limits: limits.Set{}}
	_, s := Open(endlessEvents{}, httptest.NewRequestWithContext(WithBudget(t.Context(), budget), http.MethodGet, "/", nil))
	for round := range 4 {
		for !s.isFull() {
			<-s.news
		}
		// What came before Open returned is bounded by time.
		if part := s.Take(); !part.More || round > 0 && len(part.Body) > mostHeld+readSize {
			t.Fatalf("a part has %d bytes; more: %v", len(part.Body), part.More)
		}
	}
	if held := budget.held.Load(); held > mostHeld+readSize {
		t.Errorf("%d bytes count against the budget, though they were taken", held)
	}
}
