package textapi

import (
	"fmt"

	"github.com/dop251/goja"
	"golang.org/x/text/encoding/htmlindex"

	"github.com/hesod/hesod/engine/bind"
	"github.com/hesod/hesod/engine/webapi/buffers"
	"github.com/hesod/hesod/engine/webapi/streamapi"
	"github.com/hesod/hesod/engine/webapi/webidl"
	"github.com/hesod/hesod/engine/wrapped"
)

type decoderStream struct {
	wrapped.Value
	*streamapi.Transform
	*decoder
}

func init() {
	bind.DefineFor[*decoder](bind.Interface{
		Name: "TextDecoder", Construct: func(c bind.Call) any { return decoderFor(c) },
		Members: func() []bind.Member {
			return append(decoderAttributes(), bind.Method("decode", 0, func(c bind.Call, d *decoder) any {
				var input []byte
				more := c.Flag(1, "stream")
				if c.Has(0) {
					input = buffers.Arg(c, 0)
				}
				text, err := d.decode(input, more)
				c.Check(err)
				return text
			}))
		},
	})
	bind.DefineFor[*decoderStream](bind.Interface{
		Name: "TextDecoderStream", Construct: constructDecoderStream,
		Members: func() []bind.Member { return append(streamapi.Sides(), decoderAttributes()...) },
	})
}

func decoderAttributes() []bind.Member {
	type decoding interface{ settings() *decoder }
	return []bind.Member{
		bind.Getter("encoding", func(_ bind.Call, d decoding) any { return d.settings().name }),
		bind.Getter("fatal", func(_ bind.Call, d decoding) any { return d.settings().fatal }),
		bind.Getter("ignoreBOM", func(_ bind.Call, d decoding) any { return d.settings().ignoreBOM }),
	}
}

func (d *decoder) settings() *decoder { return d }

// decoderFor reads a constructor's label and options.
func decoderFor(c bind.Call) *decoder {
	label := webidl.OptionalString(c, 0, "utf-8")
	webidl.NeedDictionary(c, 1)
	enc, _ := htmlindex.Get(label)
	name, err := htmlindex.Name(enc)
	if err != nil || name == "replacement" {
		c.Check(bind.RangeError(fmt.Sprintf("The encoding label provided ('%s') is invalid.", label)))
	}
	return &decoder{name: name, encoding: enc, fatal: c.Flag(1, "fatal"), ignoreBOM: c.Flag(1, "ignoreBOM")}
}

func constructDecoderStream(c bind.Call) any {
	d := decoderFor(c)
	return &decoderStream{decoder: d, Transform: streamapi.NewTransform(c.Realm, func(chunk goja.Value) goja.Value {
		var input []byte
		if chunk != nil {
			input = buffers.Arg(c.With(chunk), 0)
		}
		text, err := d.decode(input, chunk != nil)
		c.Check(err)
		if text == "" {
			return nil
		}
		return c.Value(text)
	})}
}
