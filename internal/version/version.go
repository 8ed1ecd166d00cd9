// Package version names this release, for everything that reports it.
package version

// Release is the release number. It is a variable so that a build can set it
// with the linker's -X flag.
var Release = "0.1.0"
