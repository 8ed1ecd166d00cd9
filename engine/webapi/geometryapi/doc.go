// Package geometryapi declares sizes, positions and their observers, without layout.
//
// The numbers are estimates that let pages go on. What is not rendered has no
// size. Anything else has the size that its style states, or else a likely
// one. It sits where it would if it had no siblings, in a viewport that never
// scrolls. Whatever is rendered counts as in view, and content that waits to be seen gets loaded.
package geometryapi
