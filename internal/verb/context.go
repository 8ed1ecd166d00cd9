package verb

import (
	"context"
	"io"
)

type (
	stdinKey struct{}
	notesKey struct{}
)

// WithStdin gives verbs an input to read where a file is named "-".
func WithStdin(ctx context.Context, stdin io.Reader) context.Context {
	return context.WithValue(ctx, stdinKey{}, stdin)
}

// Stdin is the caller's standard input, or nil at a door that has none.
func Stdin(ctx context.Context) io.Reader {
	stdin, _ := ctx.Value(stdinKey{}).(io.Reader)
	return stdin
}

// WithNotes gives verbs a place for warnings and remarks meant for a person.
func WithNotes(ctx context.Context, notes io.Writer) context.Context {
	return context.WithValue(ctx, notesKey{}, notes)
}

// Notes is where a verb writes lines for a person. It is io.Discard at a door
// that shows none.
func Notes(ctx context.Context) io.Writer {
	if notes, ok := ctx.Value(notesKey{}).(io.Writer); ok {
		return notes
	}
	return io.Discard
}
