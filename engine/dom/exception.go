package dom

import (
	"fmt"

	"github.com/hesod/hesod/engine/wrapped"
)

// Exception is a DOMException.
type Exception struct {
	wrapped.Value
	Name, Message string
}

// Throw makes the exception of that name, such as "NotFoundError".
func Throw(name, format string, args ...any) error {
	return &Exception{Name: name, Message: fmt.Sprintf(format, args...)}
}

func (e *Exception) Error() string { return e.Name + ": " + e.Message }
