// Package wrapped lets a Go value hold on to the object that script sees in its place.
//
// That object, its wrapper, has to last exactly as long as the value, since script
// may have put properties on it. A table from values to wrappers would keep both
// for ever. So a type of which a page can make any number embeds a [Value]: the
// two then hold only each other, and are collected together.
//
// Such a value belongs to one page. It must not be shared between sessions,
// compared with ==, or overwritten whole. A copy gets a wrapper of its own.
package wrapped

// Value is embedded in a type that script is shown.
type Value struct{ link *Link }

// Link is what the binding layer keeps with a value. It is a type of its own so that a [Value] is one word.
type Link struct{ To any }

// Holder is a pointer to a type that embeds a [Value].
type Holder interface{ WrapperLink() **Link }

// WrapperLink gives the place of the value's link, which is nil until script has seen it.
func (v *Value) WrapperLink() **Link { return &v.link }
