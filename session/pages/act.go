package pages

import (
	"cmp"

	"golang.org/x/net/html/atom"

	"github.com/hesod/hesod/engine"
	"github.com/hesod/hesod/engine/dom"
	"github.com/hesod/hesod/engine/forms"
	"github.com/hesod/hesod/engine/input"
	"github.com/hesod/hesod/engine/model"
	"github.com/hesod/hesod/engine/window"
)

// ActParams are the params of click, and part of every action's.
type ActParams struct {
	engine.Target
	Full bool `json:"full,omitempty" cli:"-" help:"Also give the page's text, tree and content_hash afterwards."`
	Common
}

// Action is the params of any action.
type Action interface{ Acting() *ActParams }

// Acting gives the parameters that all actions share.
func (p *ActParams) Acting() *ActParams { return p }

func (p *ActParams) check() error { return p.Check() }

// FillParams are the params of fill.
type FillParams struct {
	ActParams
	Value string `json:"value" cli:"arg" required:"" help:"The text; for a select, an option's value or label; for a checkbox, true or false."`
}

// PressParams are the params of press. Without a target, the key goes to what has focus.
type PressParams struct {
	ActParams
	Key string `json:"key" cli:"arg" required:"" help:"A key such as Enter or a, or a chord such as Shift+Tab."`
}

func (p *PressParams) check() error {
	if p.Empty() {
		return nil
	}
	return p.Check()
}

// act carries out an action on an element that is ready for it, and reports what that caused.
func (c *call) act(op string, p *ActParams, element *dom.Node, do func(*ActResult) error) (*ActResult, error) {
	result := &ActResult{OK: true, Op: op, URL: c.URL(), ElementID: orNull(element.Attr("id")), Result: Outcome{Matched: true}}
	if c.wants("ref") {
		result.Ref = c.RefOf(element)
	}
	if c.wants("selector") {
		result.Selector = model.Selector(element)
	}
	var before model.Snapshot
	if c.wants("changes") {
		before = c.Snapshot()
	}
	w, effects := c.Window, &c.Group.Effects
	effects.Visits, effects.Submits = nil, nil // those were not this action's
	if err := do(result); err != nil {
		return nil, err
	}
	if err := c.conclude(result, w, p); err != nil {
		return nil, err
	}
	if c.Window == w && c.wants("changes") {
		result.Changes = c.ChangesFrom(before)
	}
	return result, nil
}

// conclude settles an action that took place in a window, and reports on it.
func (c *call) conclude(result *ActResult, in *window.Window, p *ActParams) error {
	if err := c.settle(); err != nil {
		return err
	}
	c.Page = c.Front()
	c.report(result, c.Window != in, p.Full)
	return nil
}

// finishAct takes up any action whose document has been replaced.
func finishAct[P any](c *call, params *P) (*ActResult, error) {
	result := &ActResult{}
	return result, c.conclude(result, nil, any(params).(Action).Acting())
}

// target waits for an action's element, once the page is ready.
func (c *call) target(p *ActParams, suits func(*dom.Node) bool) (*dom.Node, error) {
	if err := c.ready(); err != nil {
		return nil, err
	}
	return c.Await(p.Target, suits)
}

func notForm(n *dom.Node) bool { return n.Tag != atom.Form }

func takesText(n *dom.Node) bool {
	role := model.Role(n)
	return role == "textbox" || role == "combobox"
}

func click(c *call, p *ActParams) (*ActResult, error) {
	element, err := c.target(p, notForm)
	if err != nil {
		return nil, err
	}
	return c.act("click", p, element, func(result *ActResult) error {
		result.Result.DefaultPrevented = input.Click(element)
		return nil
	})
}

func fill(c *call, p *FillParams) (*ActResult, error) {
	element, err := c.target(&p.ActParams, takesText)
	if err != nil {
		return nil, err
	}
	return c.act("fill", &p.ActParams, element, func(result *ActResult) error {
		if !forms.Is(element, "password") {
			result.Value = &p.Value
		}
		return input.Fill(element, p.Value)
	})
}

func press(c *call, p *PressParams) (*ActResult, error) {
	err := c.ready()
	doc := c.Window.Doc
	element := cmp.Or(doc.Focused, doc.Body(), doc.DocumentElement())
	if err == nil && (!p.Empty() || element == nil) {
		element, err = c.Await(p.Target, notForm)
	}
	if err != nil {
		return nil, err
	}
	return c.act("press", &p.ActParams, element, func(result *ActResult) (err error) {
		result.Result.DefaultPrevented, err = input.Press(element, p.Key)
		return err
	})
}
