// Package headstart starts a worker while the rest of the program is still
// being initialized, if the command looks as though it will need one. A wrong
// guess costs only time. Any import but these would make it run later.
package headstart

import (
	"os"

	"github.com/hesod/hesod/session/worker/child"
)

func init() {
	for i, arg := range os.Args {
		if i == 1 && runsPages(arg) || i == 2 && startsWith(arg, "http") || startsWith(arg, "--session") {
			child.StartAhead()
			return
		}
	}
}

func runsPages(command string) bool {
	return command == "serve" || command == "mcp" || command == "stamp" || command == "run" || command == "refresh" || command == "batch"
}

func startsWith(arg, prefix string) bool {
	return len(arg) >= len(prefix) && arg[:len(prefix)] == prefix
}
