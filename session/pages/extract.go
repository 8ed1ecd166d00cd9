package pages

import (
	"encoding/json"

	"github.com/hesod/hesod/engine/extract"
)

// ExtractParams are the params of extract.
type ExtractParams struct {
	Fields map[string]json.RawMessage `json:"fields" cli:"arg,stdin" required:"" help:"Rules by name: \"h1\" for text, \"a@href\" for an attribute, [\"li\"] for every match, [{\"selector\": \".card\", \"fields\": {…}}] for objects. A table gives its rows."`
	Common
}

// ExtractResult is the result of extract.
type ExtractResult struct {
	URL  string         `json:"url"`
	Data map[string]any `json:"data" help:"A value for each field; null if nothing matched."`
}

func (p *ExtractParams) check() error {
	_, err := extract.Parse(p.Fields, "fields")
	return err
}

func extractFields(c *call, p *ExtractParams) (*ExtractResult, error) {
	if err := c.ready(); err != nil {
		return nil, err
	}
	fields, err := extract.Parse(p.Fields, "fields")
	if err != nil {
		return nil, err
	}
	for _, selector := range fields.Selectors() {
		if err := c.checkSearch(selector, false); err != nil {
			return nil, err
		}
	}
	data, err := fields.From(c.Window.Doc.Root)
	return &ExtractResult{c.URL(), data}, err
}
