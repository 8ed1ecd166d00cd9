package rpc

import (
	"context"
	"encoding/json"
	"io"
	"os"

	"github.com/hesod/hesod/internal/fault"
	"github.com/hesod/hesod/internal/rawjson"
	"github.com/hesod/hesod/internal/verb"
	"github.com/hesod/hesod/receipts"
)

// source holds the parameters of every verb that takes a document.
type source struct {
	Path string          `json:"path,omitempty" cli:"arg" help:"The file to read; on the command line, - is standard input."`
	Plat json.RawMessage `json:"plat,omitempty" cli:"-" help:"The document itself, or its text as a string, in place of path."`
}

// read gives the document, and what to call it in results and messages.
func (s source) read(ctx context.Context) (data []byte, name string, err error) {
	switch {
	case s.Path != "" && s.Plat != nil:
		return nil, "", fault.Input(fault.InvalidArgument, "give `plat` or `path`, not both")
	case s.Path != "":
		data, err = readPath(s.Path, verb.Stdin(ctx))
		return data, s.Path, err
	case s.Plat == nil:
		return nil, "", fault.Input(fault.MissingArg, "nothing to read: give a file's `path`, or over JSON-RPC the `plat` itself")
	case rawjson.KindOf(s.Plat) == rawjson.String:
		// The canonicalizer refuses the damage that unquoting would repair.
		quoted, err := receipts.Canonicalize(s.Plat)
		if err != nil {
			return nil, "", inSource("plat", err)
		}
		return rawjson.Text(quoted), "plat", nil
	}
	return s.Plat, "plat", nil
}

// parseSource reads a document and parses it. A fault in it names the source.
func parseSource[T any](ctx context.Context, s source, parse func([]byte) (T, error)) (parsed T, name string, err error) {
	data, name, err := s.read(ctx)
	if err != nil {
		return parsed, "", err
	}
	if parsed, err = parse(data); err != nil {
		return parsed, "", inSource(name, err)
	}
	return parsed, name, nil
}

// inSource makes a fault say which document it is about.
func inSource(name string, err error) error {
	named := fault.From(err).With("source", name)
	if name == "-" {
		name = "standard input"
	}
	named.Message = name + ": " + named.Message
	return named
}

// readPath gets a nil stdin when the caller is a client of the daemon.
func readPath(path string, stdin io.Reader) (data []byte, err error) {
	switch {
	case path == "-" && stdin == nil:
		return nil, fault.Input(fault.InvalidArgument, "there is no standard input to read here: send the document as `plat`")
	case path == "-":
		data, err = io.ReadAll(stdin)
	case stdin == nil && isSpecialFile(path):
		// A pipe or a device may never end, or be the daemon's own input.
		return nil, fault.Input(receipts.Unreadable, "cannot read %s: it is not a regular file", path)
	default:
		data, err = os.ReadFile(path)
	}
	if err != nil {
		return nil, fault.Input(receipts.Unreadable, "cannot read the input: %v", err).With("source", path)
	}
	return data, nil
}

func isSpecialFile(path string) bool {
	info, err := os.Stat(path)
	return err == nil && !info.Mode().IsRegular()
}
