package cli

import (
	"encoding/json"
	"errors"
	"io"

	"github.com/hesod/hesod/internal/fault"
	"github.com/hesod/hesod/internal/rawjson"
	"github.com/hesod/hesod/internal/verb"
	"github.com/hesod/hesod/plat"
	"github.com/hesod/hesod/receipts"
)

// Tolerated is a result that exits 0 even with "ok": false.
type Tolerated json.RawMessage

// Print is the usual output of a command, and gives its exit code. A result is
// indented JSON with sorted keys, and fails if it has "ok": false. An error is
// an envelope on standard output and its message on standard error.
func Print(out verb.Output, result any, err error) int {
	if tolerated, ok := result.(Tolerated); ok {
		Print(out, json.RawMessage(tolerated), nil)
		return 0
	}
	if pieces, ok := result.(receipts.Pieces); ok && err == nil {
		_, _ = plat.WriteIndented(out.Stdout, pieces...)
		return 0
	}
	if p, ok := result.(*plat.Plat); ok && err == nil {
		_, _ = p.WriteTo(out.Stdout)
		return exitCodeFor(p.Raw("ok"))
	}
	var text []byte
	if err == nil {
		text, err = canonical(result)
	}
	if err == nil {
		_, _ = plat.WriteIndented(out.Stdout, text) // as in say
		return exitCode(text)
	}
	failure := fault.From(err)
	if text, err = canonical(map[string]any{"ok": false, "error": failure.Envelope()}); err == nil {
		_, _ = plat.WriteIndented(out.Stdout, text)
	}
	say(out.Stderr, "%s\n", failure.Message)
	return failure.ExitCode()
}

func canonical(value any) ([]byte, error) {
	if raw, ok := value.(json.RawMessage); ok {
		if text, err := receipts.Canonicalize(raw); err == nil {
			return text, nil
		}
	}
	text, err := json.Marshal(value)
	if err != nil {
		return nil, err
	}
	if sorted, err := receipts.Canonicalize(text); err == nil {
		return sorted, nil
	}
	// A page can yield JSON that has no canonical form, such as half of a
	// surrogate pair. It is better shown unsorted than lost.
	return text, nil
}

func exitCode(result []byte) int {
	if rawjson.KindOf(result) != rawjson.Object {
		return 0
	}
	return exitCodeFor(rawjson.Get(result, "ok"))
}

func exitCodeFor(ok []byte) int {
	if string(ok) == "false" {
		return 1
	}
	return 0
}

// refuse reports a command line that could not be read. A command with output
// of its own keeps standard output free of envelopes.
func (g *grammar) refuse(out verb.Output, err error) int {
	if unknown, ok := errors.AsType[unknownFlag](err); ok {
		out.Stdout, err = io.Discard, fault.Input(fault.InvalidArgument, "%v%s", unknown, g.adviseOnFlag(string(unknown)))
	}
	if g.verb.Command.Print != nil {
		out.Stdout = io.Discard
	}
	code := Print(out, nil, err)
	if fault.From(err).BadInput {
		g.advise(out.Stderr)
	}
	return code
}
