package pages

import (
	"github.com/hesod/hesod/engine/dom"
	"github.com/hesod/hesod/engine/input"
	"github.com/hesod/hesod/internal/fault"
)

// CheckParams are the params of check.
type CheckParams struct {
	ActParams
	Checked *bool `json:"checked,omitempty" help:"The state to leave it in (default true; --checked=false on the command line)."`
}

func hover(c *call, p *ActParams) (*ActResult, error) {
	element, err := c.targetWhen(p, notForm, input.CheckDisplayed)
	if err != nil {
		return nil, err
	}
	return c.act("hover", p, element, func(*ActResult) error {
		input.Hover(element)
		return nil
	})
}

func check(c *call, p *CheckParams) (*ActResult, error) {
	element, err := c.targetWhen(&p.ActParams, func(n *dom.Node) bool { return input.ToggleOf(n) != nil }, input.CheckToggleable)
	if err != nil {
		return nil, err
	}
	wanted, toggle, w := p.Checked == nil || *p.Checked, input.ToggleOf(element), c.Window
	result, err := c.act("check", &p.ActParams, element, func(*ActResult) error { return input.Toggle(element, wanted) })
	if err != nil {
		return nil, err
	}
	if c.Window == w && toggle.Connected() && input.IsOn(toggle) != wanted {
		return nil, fault.New("check_refused", "the %s element was clicked, but the page kept it as it was", toggle.Name)
	}
	result.Checked = &wanted
	return result, nil
}
