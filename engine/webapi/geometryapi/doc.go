// Package geometryapi declares sizes, positions and their observers, without layout.
//
// The numbers are estimates that let pages go on. What is not rendered has no
// size. Anything else has the size that its style states, or else a likely
// one, and sits at the top left of a viewport that never scrolls. So whatever
// is rendered is in view, and content that waits to be seen gets loaded.
package geometryapi
