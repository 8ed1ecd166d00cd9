// Package cssapi declares the CSS object model: style declarations, computed
// style, media queries, and style sheets with their rules.
//
// The cascade in engine/style works from text. The objects here are made only
// when script asks for them, and hand their text back to it when they change.
package cssapi
