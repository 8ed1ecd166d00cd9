// Package htmlapi declares the window as the HTML standard has it, with what
// hangs from it: timers, location, history, navigator, storage, and the members
// that HTML adds to a document.
//
// A file holds one interface or one of its features, over engine/window.
// Whatever would describe the machine has the same value everywhere, so that
// it can neither identify the host nor change a replay.
package htmlapi
