package pages

import (
	"encoding/json"

	"github.com/hesod/hesod/engine/window"
)

// EvalParams are the params of eval.
type EvalParams struct {
	JS string `json:"js" required:"" help:"The script; its last expression is the value, and promises in it are awaited."`
	Common
}

// EvalResult is the result of eval.
type EvalResult struct {
	OK      bool                 `json:"ok"`
	URL     string               `json:"url"`
	Value   json.RawMessage      `json:"value"`
	Console []window.ConsoleLine `json:"console"`
}

func eval(c *call, p *EvalParams) (*EvalResult, error) {
	if err := c.Ready(); err != nil {
		return nil, err
	}
	value, err := c.Eval(p.JS)
	if err == nil {
		err = c.Settle()
	}
	return &EvalResult{true, c.URL(), value, orEmpty(c.Group.Effects.Console)}, err
}
