package session

import (
	"context"
	"encoding/json"
	"fmt"
	"testing"
	"time"

	"github.com/hesod/hesod/internal/hesodtest"
	"github.com/hesod/hesod/plat"
	"github.com/hesod/hesod/session/journal"
	"github.com/hesod/hesod/session/pages"
)

func TestStillStepsAreLeftOutAndThePageComesBackTheSame(t *testing.T) {
	site := hesodtest.Serve(t, hesodtest.Routes{"/": `<h1>Tea</h1><p>Green</p><a href="/">Home</a>
		<script>console.log("hello")</script>`})
	m := NewManager(Config{Home: t.TempDir()})
	defer m.Stop()
	ctx, disconnect := m.Connect(context.Background(), Options{})
	defer disconnect()
	s, err := m.ownSession(ctx)
	if err != nil {
		t.Fatal(err)
	}
	call := func(name, params string) json.RawMessage {
		t.Helper()
		decoded, err := pages.Find(name).Decode(json.RawMessage(params))
		if err != nil {
			t.Fatal(err)
		}
		result, err := m.Call(ctx, name, decoded)
		if err != nil {
			t.Fatal(err)
		}
		// Each call finds the pages gone, as a command does.
		_ = m.inOwnSession(ctx, func(s *Session) { s.rest() })
		return result
	}
	call("open", fmt.Sprintf(`{"url": %q}`, site.URL))
	for _, step := range []struct {
		verb, params string
		kept         bool
	}{
		{"meta", `{}`, true}, // the first look
		{"tree", `{}`, false},
		{"read", `{"only": ["text"]}`, false},
		{"read", `{"only": ["console"]}`, true},
		{"read", `{"only": ["content_hash"]}`, true},
		{"read", `{"only": ["view"]}`, true},
		{"read", `{"only": ["view"]}`, false},
		{"read", `{}`, false},
		{"find", `{"selector": "p"}`, true}, // a new ref
		{"find", `{"selector": "p"}`, false},
		{"read", `{"complete": true}`, true},
		{"eval", `{"js": "1"}`, true},
		{"ls", `{}`, true},
		{"ls", `{}`, false},
	} {
		before := len(s.groups[0].trail)
		time.Sleep(2 * time.Millisecond)
		call(step.verb, step.params)
		if kept := len(s.groups[0].trail) > before; kept != step.kept {
			t.Errorf("%s %s: kept is %v", step.verb, step.params, kept)
		}
	}
	// The replay leaves no step out, so it shows whether the clock and the refs were right.
	call("eval", `{"js": "Date.now()"}`)
	call("find", `{"selector": "*"}`)
	job, err := m.StampSession(ctx, "", func(p *plat.Plat) (any, error) { return p, nil })
	if err != nil {
		t.Fatal(err)
	}
	stamped, err := job()
	if err != nil {
		t.Fatal(err)
	}
	recording, err := journal.Read(stamped.(*plat.Plat))
	if err != nil {
		t.Fatal(err)
	}
	replayed, err := m.Replay(ctx, recording)
	if err != nil {
		t.Fatal(err)
	}
	if difference := plat.FirstDifference(stamped.(*plat.Plat), replayed); difference != nil {
		t.Errorf("the replay differs: %+v", difference)
	}
}
