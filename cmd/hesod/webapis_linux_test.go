package main

import (
	"testing"

	"github.com/hesod/hesod/internal/hesodtest"
)

func TestADatabaseComesBackAfterAWorkerIsKilled(t *testing.T) {
	t.Parallel()
	const count = `get('n').then(async (n = 0) => (await put('n', n + 1), n + 1))`
	s, site := hesodtest.Open(t, databaseSite())
	s.Eval(count).Want(`1`)
	s.Daemon.KillWorkers()
	s.Eval(count).Want(`2`)
	s.Eval(`history.replaceState(new Map([[1, new Blob(['kept'])]]), '')`).OK()
	s.Call("navigate", "url", site.URL+"/?next").OK()
	s.Eval(count).Want(`3`)
	s.Daemon.KillWorkers()
	s.Eval(count).Want(`4`)
	s.Call("back").OK()
	s.Eval(`history.state.get(1).text()`).Want(`"kept"`)
}
