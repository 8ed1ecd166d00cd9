package main

import (
	"fmt"
	"io"

	"github.com/hesod/hesod/internal/cli"
	"github.com/hesod/hesod/internal/fault"
	"github.com/hesod/hesod/internal/verb"
)

// printFailure prints only a failure, and leaves standard output to a protocol or a document.
func printFailure(out verb.Output, _ any, err error) int {
	if err == nil || cli.IsClosedPipe(err) {
		return 0
	}
	_, _ = fmt.Fprintln(out.Stderr, err) // nowhere else to say it
	return fault.From(err).ExitCode()
}

// printDocument prints text that is meant for a file, so an error stays out of it.
func printDocument(out verb.Output, text any, err error) int {
	if err != nil {
		return printFailure(out, nil, err)
	}
	_, _ = io.WriteString(out.Stdout, text.(string)) // the App watches for a failed write
	return 0
}
