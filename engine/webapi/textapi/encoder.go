package textapi

import (
	"unicode/utf16"
	"unicode/utf8"

	"github.com/dop251/goja"

	"github.com/hesod/hesod/engine/bind"
	"github.com/hesod/hesod/engine/webapi/buffers"
	"github.com/hesod/hesod/engine/webapi/streamapi"
	"github.com/hesod/hesod/engine/webapi/webidl"
	"github.com/hesod/hesod/engine/wrapped"
)

type encoder struct{ wrapped.Value }

type encoderStream struct {
	wrapped.Value
	*streamapi.Transform
	// lead is the first half of a surrogate pair that ended the last chunk.
	lead []uint16
}

func init() {
	bind.DefineFor[*encoder](bind.Interface{
		Name: "TextEncoder", Construct: func(bind.Call) any { return &encoder{} },
		Members: func() []bind.Member {
			return []bind.Member{encodingIsUTF8(), bind.Method("encode", 0, encode), bind.Method("encodeInto", 2, encodeInto)}
		},
	})
	bind.DefineFor[*encoderStream](bind.Interface{
		Name: "TextEncoderStream",
		Construct: func(c bind.Call) any {
			s := &encoderStream{}
			s.Transform = streamapi.NewTransform(c.Realm, func(chunk goja.Value) goja.Value { return s.convert(c.Realm, chunk) })
			return s
		},
		Members: func() []bind.Member { return append(streamapi.Sides(), encodingIsUTF8()) },
	})
}

func encodingIsUTF8() bind.Member {
	return bind.Getter("encoding", func(bind.Call, any) any { return "utf-8" })
}

func encode(c bind.Call, _ *encoder) any {
	return buffers.Uint8Array(c.Realm, []byte(webidl.OptionalString(c, 0, "")))
}

func encodeInto(c bind.Call, _ *encoder) any {
	text := c.String(0)
	webidl.Require(c.Realm, buffers.IsUint8Array(c.Arg(1)), "parameter 2 is not of type 'Uint8Array'.")
	destination := buffers.Arg(c, 1)
	read, written := 0, 0
	for _, char := range text {
		if utf8.RuneLen(char) > len(destination)-written {
			break
		}
		read += utf16.RuneLen(char)
		written += utf8.EncodeRune(destination[written:], char)
	}
	return bind.Dict{"read", read, "written", written}
}

func (s *encoderStream) convert(r *bind.Realm, chunk goja.Value) goja.Value {
	units := s.lead
	s.lead = nil
	if chunk != nil {
		text, ok := chunk.ToString().(goja.String)
		if !ok {
			text, _ = r.Value(r.Text(chunk)).(goja.String)
		}
		units = append(units, webidl.CodeUnits(text)...)
		if last := len(units) - 1; last >= 0 && units[last]&0xfc00 == 0xd800 {
			units, s.lead = units[:last], []uint16{units[last]}
		}
	}
	if len(units) == 0 {
		return nil
	}
	return buffers.Uint8Array(r, []byte(string(utf16.Decode(units))))
}
