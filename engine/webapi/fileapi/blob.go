// Package fileapi is the File API: Blob, File, FileReader and blob: URLs.
//
// A File is a [forms.File], so a file input, a FormData and script all share
// one value. A [Blob] is the same without a name. The bytes of either never
// change once it is made, so slices and requests share them without copying.
package fileapi

import (
	"bytes"
	"math"
	"strings"

	"github.com/dop251/goja"

	"github.com/hesod/hesod/engine/bind"
	"github.com/hesod/hesod/engine/dom"
	"github.com/hesod/hesod/engine/forms"
	"github.com/hesod/hesod/engine/webapi/buffers"
	"github.com/hesod/hesod/engine/webapi/clone"
	"github.com/hesod/hesod/engine/webapi/streamapi"
	"github.com/hesod/hesod/engine/webapi/textapi"
	"github.com/hesod/hesod/engine/webapi/webidl"
	"github.com/hesod/hesod/engine/wrapped"
)

// Blob is bytes with a MIME type.
type Blob struct {
	wrapped.Value
	Type string
	Data []byte
}

func init() {
	clone.Serializable[Blob]("Blob")
	bind.DefineFor[*Blob](bind.Interface{Name: "Blob", Members: blobMembers, Construct: func(c bind.Call) any {
		if !c.Has(0) {
			c = c.With(c.VM.NewArray(), c.Arg(1))
		}
		return assemble(c, 1)
	}})
}

// NewBlob makes a blob whose type is in lower case, or empty if it is not printable ASCII.
func NewBlob(data []byte, mime string) *Blob {
	if strings.ContainsFunc(mime, func(r rune) bool { return r < ' ' || r > '~' }) {
		mime = ""
	}
	return &Blob{Type: dom.Lower(mime), Data: data}
}

// Contents gives what a Blob or a File holds, or false for any other value.
func Contents(r *bind.Realm, v goja.Value) (*Blob, bool) {
	shown, _ := bind.Unwrap[any](r, v)
	switch shown := shown.(type) {
	case *Blob:
		return shown, true
	case *forms.File:
		return &Blob{Type: shown.Type, Data: shown.Data}, true
	}
	return nil, false
}

// Arg is Contents for argument i, which must be a Blob or a File.
func Arg(c bind.Call, i int) *Blob {
	blob, ok := Contents(c.Realm, c.Arg(i))
	webidl.Require(c.Realm, ok, "parameter %d is not of type 'Blob'.", i+1)
	return blob
}

func blobMembers() []bind.Member {
	// The receiver may be a File.
	member := func(f func(bind.Call, *Blob) any) func(bind.Call, any) any {
		return func(c bind.Call, _ any) any { return f(c, Arg(c.With(c.This), 0)) }
	}
	return []bind.Member{
		bind.Getter("size", member(func(_ bind.Call, b *Blob) any { return len(b.Data) })),
		bind.Getter("type", member(func(_ bind.Call, b *Blob) any { return b.Type })),
		bind.Method("slice", 0, member(slice)),
		bind.Method("stream", 0, member(func(c bind.Call, b *Blob) any { return streamapi.FromBytes(c.Realm, b.Data) })),
		webidl.AsyncMethod("text", member(func(_ bind.Call, b *Blob) any { return textapi.UTF8(b.Data) })),
		webidl.AsyncMethod("arrayBuffer", member(func(_ bind.Call, b *Blob) any { return b.Data })),
		webidl.AsyncMethod("bytes", member(func(c bind.Call, b *Blob) any { return buffers.Uint8Array(c.Realm, bytes.Clone(b.Data)) })),
	}
}

// assemble joins the parts in argument 0, by the options in argument i.
func assemble(c bind.Call, i int) *Blob {
	type part struct {
		data   []byte
		isText bool
	}
	var parts []part
	webidl.Sequence(c.Realm, c.Arg(0), func(value goja.Value) {
		if blob, ok := Contents(c.Realm, value); ok {
			parts = append(parts, part{data: blob.Data})
		} else if data, ok := buffers.Bytes(c.Realm, value); ok {
			parts = append(parts, part{data: data})
		} else {
			parts = append(parts, part{[]byte(c.Text(value)), true})
		}
	})
	webidl.NeedDictionary(c, i)
	native := webidl.EnumOption(c, i, "endings", "", "transparent", "native") == "native"
	var data []byte
	for _, p := range parts {
		if native && p.isText {
			p.data = []byte(strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(string(p.data)))
		}
		data = append(data, p.data...)
	}
	return NewBlob(data, webidl.TextOption(c, i, "type", ""))
}

func slice(c bind.Call, b *Blob) any {
	size := float64(len(b.Data))
	position := func(i int) int {
		at := math.RoundToEven(c.Float(i))
		if math.IsNaN(at) {
			return 0
		} else if at < 0 {
			at += size
		}
		return int(min(max(at, 0), size))
	}
	start, end := position(0), len(b.Data)
	if c.Has(1) {
		end = max(position(1), start)
	}
	return NewBlob(b.Data[start:end:end], webidl.OptionalString(c, 2, ""))
}
