package mcp

import (
	"github.com/hesod/hesod/internal/fault"
	"github.com/hesod/hesod/internal/rawjson"
	"github.com/hesod/hesod/plat"
	"github.com/hesod/hesod/receipts"
	"github.com/hesod/hesod/session/pages"
)

// Text is what a tool answers for a step, live or from a plat: its view, its
// error, or for a verb that has no view, its result as JSON.
func Text(step plat.Step) string {
	if len(step.Observed) == 0 {
		return pages.ErrorLine(step.ErrorCode, step.Error) + advice(step.ErrorCode)
	}
	result := step.Observed
	if rawjson.KindOf(result) == rawjson.Object {
		if view := rawjson.Get(result, "view"); rawjson.KindOf(view) == rawjson.String {
			return string(rawjson.Text(view)) + advice(pages.ErrorCodeOf(string(rawjson.Text(view))))
		}
		result = rawjson.Without(result, "op") // a plat adds it
	}
	if canonical, err := receipts.Canonicalize(result); err == nil {
		result = canonical
	}
	return pages.JSONView(result)
}

// IsError reports whether a tool's text is that of a failure.
func IsError(text string) bool { return pages.ErrorCodeOf(text) != "" }

// advice is a line that says what to try after an error, if its message does not.
func advice(code string) string {
	var next string
	switch code {
	case "ref_stale", "ref_not_found", "page_navigated":
		next = "read the page, and use a ref from that"
	case "selector_not_matched", "missing_locator", "invalid_selector", "secret_search_refused", "ref_and_locator_mixed":
		next = "read the page, and give only the element's ref"
	case "ambiguous_locator":
		next = "find lists the matches with their refs"
	case "element_not_visible":
		next = "click or hover over what reveals it, or read the page for another"
	case "element_disabled", "element_readonly", "check_refused":
		next = "read the page for a dialog to close, or a field that must come first"
	case "not_fillable", "not_checkable", "no_form":
		next = "click it, or read the page for the control itself"
	case "option_not_found":
		next = "read with this ref lists the options"
	case "section_not_found", "cursor_stale":
		next = "read with no arguments"
	case "no_active_page", "page_not_found", "page_closed", "page_lost", "page_crashed", "no_history":
		next = "navigate to a URL"
	case "wait_timeout", fault.Timeout, "outcome_unknown":
		next = "read the page to see how far it came, before you repeat anything"
	case "dns", "connection_refused", "tls", "fetch_failed", "too_many_redirects":
		next = "check the URL, or try another"
	case "private_network_blocked", "host_blocked", "not_allowed", "secret_origin_refused", "secret_not_found", "secret_unbound":
		next = "only the user can change this; go on without it, or tell them"
	case fault.InvalidArgument, fault.MissingArg, "invalid_url", "invalid_key", "invalid_value":
		next = "correct the arguments and call again"
	default:
		return ""
	}
	return "\n" + pages.OwnLine("next: "+next)
}
