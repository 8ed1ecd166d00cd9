package geometryapi

import "github.com/hesod/hesod/engine/window"

const (
	// longestFeed bounds the frames in a row that bring something new into view.
	longestFeed = 20
	// feedPause is the time without such a frame after which the count starts again, in milliseconds.
	feedPause = 1000
)

// feed ends an endless list. In a browser its content would push the next
// sentinel below the fold; here, being too far along in the chain does.
type feed struct {
	frames int
	last   int64
}

// admits reports whether one more target may come into view now.
func (f *feed) admits(now int64) bool {
	if now-f.last > feedPause {
		f.frames = 0
	}
	if now != f.last {
		f.frames, f.last = f.frames+1, now
	}
	return f.frames <= longestFeed
}

// Reveal does what scrolling to the end of the page would: at the next frame,
// every rendered target of an intersection observer comes into view anew.
func Reveal(w *window.Window) {
	f := framesOf(w)
	f.feed = feed{}
	for _, o := range f.observers {
		for _, seen := range o.ordered {
			seen.inView, seen.belowFold = false, false
		}
	}
	f.schedule()
}
