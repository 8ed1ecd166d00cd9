// Package elementapi declares the elements of HTML and SVG, other than the form
// controls, and the members that all of them share.
//
// Most members only mirror an attribute, and are one row from package
// reflected. An element with behaviour has a file of its own; those with none
// are rows of the table in plain.go. Nothing is drawn or played: images are
// not fetched, media has no format that it supports, and a canvas has no context.
package elementapi
