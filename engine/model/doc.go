// Package model is what an agent reads of a page, in heso's shapes and with
// its JSON keys: the heading [Tree], the [Actions] and their [Refs], [Forms],
// [Metadata], embedded data, and whether the page is whole.
//
// Each part is its own function of a [dom.Document], so a caller pays only for
// what it asks. Only [Refs] has state: it keeps an element's ref while the page changes,
// and the lists of actions and forms while it does not.
//
// The model reads markup and form state, not style: hidden elements count, though hidden frames do not.
package model
