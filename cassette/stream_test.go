package cassette

import (
	"crypto/rand"
	"errors"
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

func TestABrokenStreamEndsThoughItsServerGoesOn(t *testing.T) {
	_, s := Open(endlessEvents{}, httptest.NewRequestWithContext(t.Context(), http.MethodGet, "/", nil))
	s.Break(errors.New("enough"))
	s.Take()
	if err := s.put([]byte("late")); err == nil || s.Take().Broken == nil {
		t.Error("the stream went on")
	}
}

func BenchmarkOrdinaryResponse(b *testing.B) {
	body := make([]byte, 8<<10)
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) { _, _ = w.Write(body) }))
	defer server.Close()
	req, _ := http.NewRequestWithContext(b.Context(), http.MethodGet, server.URL, nil)
	transport := server.Client().Transport
	b.Run("Exchange", func(b *testing.B) {
		for b.Loop() {
			Exchange(transport, req)
		}
	})
	b.Run("Open", func(b *testing.B) {
		for b.Loop() {
			Open(transport, req)
		}
	})
}
