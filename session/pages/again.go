package pages

import (
	"bytes"
	"encoding/json"
	"slices"

	"github.com/hesod/hesod/engine"
	"github.com/hesod/hesod/engine/window"
	"github.com/hesod/hesod/internal/rawjson"
)

// Pages are made again by repeating calls whose results nobody will see, and a
// command does so each time it runs. Two things keep that short: a repeated call
// leaves out what only describes the page, and a still call is not repeated.

// Pass is the call that stands for a run of still ones: their time passes, and nothing else happens.
const Pass = "pass"

// descriptive reports whether computing a result's key leaves no trace in the page.
func descriptive(key string) bool {
	switch key {
	case "description", "metadata", "tree", "inline_data", "data_attrs", "framework", "plat_hash":
		return true
	}
	return false
}

// SameResult reports whether a call that was made again gave what it had given before.
func SameResult(again, before json.RawMessage) bool {
	return slices.EqualFunc(compared(again), compared(before), bytes.Equal)
}

// compared lists the keys and values of a result that are not descriptive.
func compared(result json.RawMessage) (parts [][]byte) {
	if result == nil {
		return [][]byte{nil} // an error, which is not the same as an empty result
	}
	for key, value := range rawjson.Members(result) {
		if !descriptive(string(key)) {
			parts = append(parts, key, value)
		}
	}
	return parts
}

// onlyLooks reports whether a call runs no script of itself, and does not let the page run on.
func onlyLooks(v *Verb, params Params) bool {
	switch p := params.(type) {
	case *ReadParams:
		return !p.Complete && len(p.InjectScripts) == 0
	case *Common, *FindParams, *LsParams, *CatParams, *ExtractParams:
		return v.Reads
	}
	return false
}

// trace is what a call that only looks may leave behind.
type trace struct {
	engine.Mark
	view lastView
}

func (c *call) trace() trace { return trace{c.Mark(), *window.Part[lastView](c.Window)} }

// watchStillness gives a function to call once the call has succeeded, which reports whether it was still.
// The first look after anything else never is: it ends what that left undone, and shows that a page came back the same.
func (r *Runner) watchStillness(c *call, looks bool) (still func() bool) {
	var before trace
	if looks && r.looked {
		before = c.trace()
	}
	r.looked = false
	return func() bool {
		r.looked = looks
		return looks && r.browser.Loop.Idle() && c.trace() == before
	}
}
