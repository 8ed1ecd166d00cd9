package mcp

import (
	"cmp"
	"encoding/json"
	"slices"
	"strings"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/hesod/hesod/internal/fault"
	"github.com/hesod/hesod/internal/rawjson"
	"github.com/hesod/hesod/internal/schema"
	"github.com/hesod/hesod/internal/verb"
	"github.com/hesod/hesod/session"
	"github.com/hesod/hesod/session/pages"
)

// Options widen what a model gets.
type Options struct {
	Tools      []string `json:"tools,omitempty" cli:"name=tool|tools" help:"Also offer these verbs, such as extract, upload or eval. With eval come injected scripts and data: URLs."`
	AllParams  bool     `json:"all_params,omitempty" help:"Describe every parameter that a tool takes, not only the usual ones."`
	AllowPaths bool     `json:"allow_paths,omitempty" help:"Let the model name files to read and write: upload's paths, and the verbs that are not page verbs."`
}

// brief is a default tool as a model first meets it.
type brief struct {
	name string
	// params are those that it is told of, and summary replaces the verb's where that speaks of other results.
	params, summary string
}

var briefs = [...]brief{
	{"open", "url", "Open a URL in a new tab."},
	{"navigate", "url page_id", ""},
	{"read", "cursor section ref page_id", "Outline the page, or a part of it."},
	{"find", "name_substr role selector page_id", "List matching elements, with their refs and links' URLs."},
	{"click", "ref text page_id", ""},
	{"fill", "ref value secret page_id", ""},
	{"press", "key ref page_id", ""},
	{"check", "ref checked page_id", ""},
	{"hover", "ref page_id", ""},
	{"submit", "ref page_id", ""},
	{"wait", "text_contains url_matches time_ms page_id", "Wait for one condition."},
	{"back", "page_id", ""},
}

// ToolNames lists the default tools, which are also those of a [Grant].
func ToolNames() (names []string) {
	for _, b := range briefs {
		names = append(names, b.name)
	}
	return names
}

// shortHelp replaces the help that most tools would repeat, or that speaks of other doors.
func shortHelp(param string) (help string, replaced bool) {
	help, replaced = map[string]string{
		"page_id": "", "url": "", "ref": "Such as @e3.", "checked": "Default true.", "cursor": "From the end of the last result.",
		"section": "A heading's text.", "text": "In place of ref: part of the element's text.", "time_ms": "",
		"secret": "In place of value: the name of a secret that the user has set up.",
	}[param]
	return help, replaced
}

// Door is a choice of tools. It may serve any number of clients.
type Door struct {
	Options
	tools verb.Table
	// guest leaves out what a session's guest would be refused.
	guest bool
}

// NewDoor picks its tools from a table of verbs.
func NewDoor(verbs verb.Table, o Options) (*Door, error) {
	d := &Door{Options: o}
	for _, list := range slices.Concat(ToolNames(), o.Tools) {
		for name := range strings.SplitSeq(list, ",") {
			switch v := verbs.Find(strings.TrimSpace(name)); {
			case v == nil:
				return nil, fault.Input("unknown_verb", "--tool: there is no verb `%s`", name)
			case len(v.Notifications) > 0:
				return nil, fault.Input(fault.InvalidArgument, "--tool: `%s` streams, which a tool cannot", name)
			case pages.Find(v.Name) == nil && !o.AllowPaths:
				return nil, fault.Input(fault.InvalidArgument, "--tool: `%s` is not a page verb, and may read or write files; add --allow-paths", name)
			case !slices.Contains(d.tools, v):
				d.tools = append(d.tools, v)
			}
		}
	}
	return d, nil
}

func (d *Door) runsScript() bool { return d.tools.Find("eval") != nil }

// withholds reports whether a tool refuses one of its verb's parameters.
func (d *Door) withholds(v *verb.Verb, param string) bool {
	switch param {
	case "session_id", "js_timeout_ms":
		return true
	case "paths":
		return !d.AllowPaths
	case "inject_scripts":
		return !d.runsScript()
	case "secret", "secret_field":
		return d.guest
	case "only", "may_fail", "full", "include", "since", "format", "main", "explore_links_depth", "link_cap":
		return pages.Find(v.Name) != nil // they shape results that a tool does not give
	}
	return false
}

func (d *Door) describe(v *verb.Verb) *sdk.Tool {
	var b brief
	if i := slices.IndexFunc(briefs[:], func(b brief) bool { return b.name == v.Name }); i >= 0 {
		b = briefs[i]
	}
	input, short := schema.Params(v.Params), b.params != "" && !d.AllParams
	if short {
		input.PropertyOrder = strings.Fields(b.params)
	}
	input.PropertyOrder = slices.DeleteFunc(input.PropertyOrder, func(param string) bool { return d.withholds(v, param) })
	for param, described := range input.Properties {
		if !slices.Contains(input.PropertyOrder, param) {
			delete(input.Properties, param)
		} else if help, replaced := shortHelp(param); replaced && short {
			described.Description = help
		}
	}
	tool := &sdk.Tool{Name: v.Name, Description: cmp.Or(b.summary, v.Summary), InputSchema: input}
	if page := pages.Find(v.Name); page != nil && page.Reads && v.Name != "eval" && v.Name != "read" && !d.runsScript() {
		tool.Annotations = &sdk.ToolAnnotations{ReadOnlyHint: true} // read's `complete` clicks
	}
	return tool
}

// admit reads a call's arguments. A parameter that a model was not told of works all the same, unless it is withheld.
func (d *Door) admit(name string, arguments json.RawMessage) (*verb.Verb, any, error) {
	v := d.tools.Find(name)
	if v == nil {
		var names []string
		for _, tool := range d.tools {
			names = append(names, tool.Name)
		}
		return nil, nil, fault.Input(session.NotAllowed, "there is no tool `%s` here; there are %s", name, strings.Join(names, ", "))
	}
	params, err := v.DecodeStrict(arguments)
	if err != nil {
		return nil, nil, err
	}
	if rawjson.KindOf(arguments) == rawjson.Object {
		for param, value := range rawjson.Members(arguments) {
			if d.withholds(v, string(param)) && rawjson.KindOf(value) != rawjson.Null {
				return nil, nil, fault.Input(session.NotAllowed, "`%s` is not allowed here", param)
			}
		}
	}
	if onPage, ok := params.(pages.Params); ok {
		if pages.BringsScript(onPage) && !d.runsScript() {
			return nil, nil, fault.Input(session.NotAllowed, "data: and javascript: URLs are not allowed here")
		}
		onPage.Shared().Only = resultKeys(pages.Find(name))
	}
	return v, params, nil
}

// resultKeys are those that a page verb's tool gives, or nil for all.
func resultKeys(v *pages.Verb) []string {
	switch {
	case v.HasView():
		return []string{"view"}
	case v.Name == "eval":
		return []string{"value"}
	}
	return nil
}
