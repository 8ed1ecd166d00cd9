package window

import (
	"iter"
	"slices"

	"github.com/hesod/hesod/engine/bind"
	"github.com/hesod/hesod/engine/dom"
	"github.com/hesod/hesod/engine/fetch"
	"github.com/hesod/hesod/engine/wrapped"
	"github.com/hesod/hesod/internal/weburl"
)

var aboutBlank = weburl.MustParse("about:blank")

// Frame shows one window after another: the standard's navigable. It is the
// whole of a tab, or the inside of an iframe or frame element.
type Frame struct {
	wrapped.Value
	Name   string
	Window *Window

	tab *Tab
	// parent is the window whose document has the element. A tab has neither.
	parent  *Window
	element *dom.Node
	opener  *Frame

	history    []*entry
	position   int
	navigation *navigation
	// releaseParent lets the parent's load event go.
	releaseParent func()
	// A frame is leaving once its element is removed or script has closed it, and gone once its document has been told.
	leaving, gone bool
}

// Occupant is the frame's present window.
func (f *Frame) Occupant() bind.Occupant { return f.Window }

// Place is the window's frame.
func (w *Window) Place() bind.Place { return w.Frame }

// Closed reports whether the frame has been closed or removed.
func (f *Frame) Closed() bool { return f.leaving || f.gone }

// Current reports whether the window is the one that its frame shows, or a worker that has not ended.
func (w *Window) Current() bool {
	if w.Worker != nil {
		return !w.Scope.Closed()
	}
	return w.Frame.Window == w && !w.Frame.gone
}

func (w *Window) active() bool { return w.Current() && !w.unloading }

// Parent is window.parent, which is nil once the window is in no frame.
func (w *Window) Parent() *Window {
	switch {
	case !w.Current():
		return nil
	case w.Frame.parent == nil:
		return w
	}
	return w.Frame.parent
}

// Top is window.top, which is nil once the window is in no frame.
func (w *Window) Top() *Window {
	if !w.Current() {
		return nil
	}
	return w.Tab.Window
}

// Opener is the window that opened this one's tab, or nil.
func (w *Window) Opener() *Window {
	if opener := w.Frame.opener; opener != nil && !opener.gone {
		return opener.Window
	}
	return nil
}

// DisownOpener is window.opener = null.
func (w *Window) DisownOpener() { w.Frame.opener = nil }

// FrameElement is the element that shows the window, unless that is of another origin.
func (w *Window) FrameElement() *dom.Node {
	if parent := w.Frame.parent; parent == nil || !w.Current() || !w.SameOrigin(parent) {
		return nil
	}
	return w.Frame.element
}

// Children lists the windows that script can reach by index: those of the frames outside shadow trees, oldest first.
func (w *Window) Children() (children []*Window) {
	for _, f := range w.frames {
		if !f.Closed() && f.element.Root() == w.Doc.Root {
			children = append(children, f.Window)
		}
	}
	return children
}

// NameIsPublic reports whether a frame's name is a property of its parent, in which another origin may not make up globals.
func (w *Window) NameIsPublic() bool {
	f := w.Frame
	return w.SameOrigin(f.parent) || f.Name == f.element.Attr("name")
}

// ancestors gives the windows above the frame, nearest first.
func (f *Frame) ancestors() (above []*Window) {
	for w := f.parent; w != nil; w = w.Frame.parent {
		above = append(above, w)
	}
	return above
}

// tree lists the frame and all those inside it, parents first.
func (f *Frame) tree() []*Frame {
	frames := []*Frame{f}
	for _, child := range f.Window.frames {
		frames = append(frames, child.tree()...)
	}
	return frames
}

// Windows gives the window of every tab and frame.
func (g *Group) Windows() iter.Seq[*Window] {
	return func(yield func(*Window) bool) {
		for _, tab := range g.Tabs {
			if slices.ContainsFunc(tab.tree(), func(f *Frame) bool { return !yield(f.Window) }) {
				return
			}
		}
	}
}

// showBlank gives a new frame its first document, which has the origin of its creator, if it has one.
func (f *Frame) showBlank(creator *Window) {
	w := &Window{}
	w.begin(f, &fetch.Response{URL: aboutBlank, Status: 200}, f.tab.Group.Loop.Now(), creator)
	if creator != nil {
		w.Referrer, w.Doc.Mode = creator.Address().WithoutFragment(), dom.Quirks
	}
	w.loadBlank()
	f.history = []*entry{{url: aboutBlank, document: w.identity, initial: true}}
}

// close ends the frame and all that is in it.
func (f *Frame) close() {
	f.cancelNavigation()
	f.Window.unload()
	f.gone = true
	if parent := f.parent; parent != nil {
		parent.frames = slices.DeleteFunc(slices.Clone(parent.frames), func(other *Frame) bool { return other == f })
		f.stopDelayingParent()
	}
}

// unload ends the document and its frames. Their handlers cannot keep it from leaving.
func (w *Window) unload() {
	if w.Scope.Closed() || w.unloaded {
		return
	}
	w.unloaded = true
	frames := w.Frame.tree()
	for _, f := range frames {
		f.Window.unloading = true
	}
	if w.Frame.parent == nil || !w.Frame.leaving {
		for _, f := range frames {
			dom.Dispatch(f.Window, dom.NewEvent("BeforeUnloadEvent", "beforeunload", dom.Cancelable, nil))
		}
	}
	dom.DispatchAs(w, w.Doc.Root, dom.NewEvent("PageTransitionEvent", "pagehide", dom.Bubbles|dom.Cancelable, nil))
	dom.DispatchAs(w, w.Doc.Root, dom.NewEvent("Event", "unload", 0, nil))
	w.end()
}

// end is the part of unloading that the document is not told of.
func (w *Window) end() {
	w.unloading = true
	for _, f := range w.frames {
		f.leaving = true
		f.close()
	}
	w.Scope.Close()
}
