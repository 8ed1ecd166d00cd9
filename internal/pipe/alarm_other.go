//go:build !linux

package pipe

import "io"

type alarm struct{}

func newAlarm(io.Reader) *alarm { return nil }
func (*alarm) linger() bool     { return true }
func (*alarm) set(bool) bool    { return false }
func (*alarm) wait() bool       { return false }
func (*alarm) close()           {}

// HasRoom reports whether size bytes can surely be written without waiting.
func HasRoom(io.Writer, int) bool { return false }

// SlackenTimers does nothing: only Linux has the setting.
func SlackenTimers() {}
