//go:build linux

package main

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"strings"
)

func platCases() group {
	return group{"plats", []benchmark{
		platCase("few large records", 2, 3_750_000),
		platCase("many small records", 5000, 1000),
	}}
}

// platCase records a page that fetches n bodies of a size, and takes the plat through every verb.
func platCase(name string, usual, size int) benchmark {
	return benchmark{name, usual, "records", func(t *trial, n int) {
		const perStep = 1000
		t.serve("/data", "text/plain", strings.Repeat(sentence, size/len(sentence)))
		plan := []object{{"verb": "open", "url": t.page("/", "<h1>Data</h1>")}}
		for first := 0; first < n; first += perStep {
			plan = append(plan, object{"verb": "eval", "js": fmt.Sprintf(
				`(async () => { for (let i = %d; i < %d; i++) await (await fetch('/data?' + i)).arrayBuffer() })()`, first, min(n, first+perStep))})
		}
		t.writeJSON("plan.json", plan)
		const plat = "a.plat"
		t.measureCommand("stamp", plat, plat, "stamp", "plan.json")
		t.measureCommand("run", plat, "out", "run", plat)
		t.measureCommand("run and sign", plat, "b.plat", "run", plat, "--lineage", "other")
		t.measureCommand("refresh", plat, "out", "refresh", plat)
		t.measureCommand("verify", plat, "out", "verify", plat)
		t.measureCommand("info", plat, "out", "info", plat)
		t.measure("info, of two", func() error {
			err := t.command("out", "info", plat, "b.plat")
			if strings.Contains(string(must(os.ReadFile(t.path("out")))), "lineage") {
				return nil // it exits 1 for a difference
			}
			return cmp.Or(err, errors.New("it found no difference"))
		})
		t.measureCommand("seal", plat, "sealed.plat", "seal", plat)
		t.measureCommand("unseal", plat, "out", "unseal", "sealed.plat", "--extract")
		t.measureCommand("export --har", plat, "out", "export", "--har", plat)
	}}
}
