// Package htmlapi declares the interfaces of the HTML standard: the window,
// what hangs from it, and the elements other than form controls.
package htmlapi

import (
	"github.com/hesod/hesod/engine/bind"
	"github.com/hesod/hesod/engine/window"
)

func init() { bind.DefineFor[*window.Window](bind.Interface{Name: "Window", Parent: "EventTarget"}) }
