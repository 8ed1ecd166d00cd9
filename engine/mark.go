package engine

import "github.com/hesod/hesod/engine/window"

// Mark holds all of a page that reading it can change. Marks are compared with ==.
type Mark struct {
	shown, seen   *window.Window
	refs, console int
	memory        Memory
}

// Mark gives the page's mark as it is now.
func (p *Page) Mark() Mark { return Mark{p.Window, p.seen, p.Refs().Len(), len(p.Console), p.Memory} }
