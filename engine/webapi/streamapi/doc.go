// Package streamapi is the Streams standard: readable, writable and transform
// streams, with their readers, writers, controllers and queuing strategies.
//
// The standard splits a stream's state between the stream and its controller.
// Here [Readable] and [Writable] hold all of it, and a controller is only the
// handle that script gets. Sources and sinks are Go functions, so a stream that
// the engine feeds, such as a response's body, runs the same code as a page's.
//
// A stream holds JavaScript values: it belongs to one realm, and its methods
// must run inside a turn. Byte streams copy a chunk where the standard would
// detach its buffer.
package streamapi
