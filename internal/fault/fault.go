// Package fault is the one error type that crosses a door.
//
// A fault has a stable token for programs (its Code), a sentence for people,
// and optional details. The CLI prints it as {"ok":false,"error":{…}}, and
// JSON-RPC carries the same object as error.data. Whether the caller's input
// was wrong decides the exit code (2, else 1) and the JSON-RPC code.
package fault

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
)

// Codes that more than one package raises or tests for.
const (
	Cancelled       = "cancelled"
	Internal        = "internal_error"
	InvalidArgument = "invalid_argument"
	MissingArg      = "missing_arg"
	Timeout         = "timeout"
)

// Error is a failure that a caller can act on. It survives JSON encoding.
type Error struct {
	Code     string         `json:"code"`
	Message  string         `json:"message"`
	BadInput bool           `json:"bad_input,omitempty"`
	Details  map[string]any `json:"details,omitempty"`
}

// New reports work that could not be done.
func New(code, format string, args ...any) *Error {
	return &Error{Code: code, Message: fmt.Sprintf(format, args...)}
}

// Input reports a mistake in what the caller sent.
func Input(code, format string, args ...any) *Error {
	e := New(code, format, args...)
	e.BadInput = true
	return e
}

// AsInput gives a copy of e that is the caller's mistake.
func (e *Error) AsInput() *Error {
	input := *e
	input.BadInput = true
	return &input
}

// From gives the fault inside err, or makes one of any other error.
func From(err error) *Error {
	if e, ok := errors.AsType[*Error](err); ok {
		return e
	}
	switch {
	case errors.Is(err, context.Canceled):
		return New(Cancelled, "the call was cancelled")
	case errors.Is(err, context.DeadlineExceeded):
		return New(Timeout, "the call timed out")
	}
	return New(Internal, "%v", err)
}

// Of says why a context has ended.
func Of(ctx context.Context) *Error {
	if cause, ok := errors.AsType[*Error](context.Cause(ctx)); ok {
		return cause
	}
	return From(ctx.Err())
}

func (e *Error) Error() string { return e.Message }

// With gives a copy of e that has one more detail.
func (e *Error) With(key string, value any) *Error {
	with := *e
	with.Details = map[string]any{}
	maps.Copy(with.Details, e.Details)
	with.Details[key] = value
	return &with
}

// Envelope is the object that callers see: the details beside code and message.
func (e *Error) Envelope() map[string]any {
	envelope := map[string]any{}
	maps.Copy(envelope, e.Details)
	envelope["code"], envelope["message"] = e.Code, e.Message
	return envelope
}

// plain is Error without its methods.
type plain Error

// MarshalBinary is JSON, so that details mean the same in a binary encoding.
func (e *Error) MarshalBinary() ([]byte, error) { return json.Marshal((*plain)(e)) }

// UnmarshalBinary reads what MarshalBinary wrote.
func (e *Error) UnmarshalBinary(data []byte) error { return json.Unmarshal(data, (*plain)(e)) }

// ExitCode is 2 for bad input and 1 for any other failure.
func (e *Error) ExitCode() int {
	if e.BadInput {
		return 2
	}
	return 1
}
