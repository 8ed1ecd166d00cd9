// Package codec is the binary form of what stays inside hesod: messages to
// workers, checkpoints and journals on disk. It is CBOR with fields by name, so
// a struct may gain fields without breaking what was stored, and with strings
// as bytes, since headers and cookies need not be UTF-8.
package codec

import (
	"bytes"
	"math"
	"sync"

	"github.com/fxamacker/cbor/v2"
)

var encoding = sync.OnceValue(func() cbor.UserBufferEncMode {
	return must(cbor.EncOptions{String: cbor.StringToByteString, FieldName: cbor.FieldNameToTextString, Time: cbor.TimeRFC3339Nano, OmitEmpty: cbor.OmitEmptyGoValue}.UserBufferEncMode())
})

var decoding = sync.OnceValue(func() cbor.DecMode {
	return must(cbor.DecOptions{
		ByteStringToString: cbor.ByteStringToStringAllowed, ByteStringToTime: cbor.ByteStringToTimeAllowed,
		MaxArrayElements: math.MaxInt32, MaxMapPairs: math.MaxInt32,
	}.DecMode())
})

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// Append encodes v at the end of data. A type that cannot be encoded is a bug, and panics.
func Append(data []byte, v any) []byte {
	buffer := bytes.NewBuffer(data)
	return must(buffer, encoding().MarshalToBuffer(v, buffer)).Bytes()
}

// Room is the spare capacity to give [Append] for a value whose long strings come to so many bytes. It copies twice what does not fit.
func Room(bulk int) int { return bulk + bulk/64 }

// Decode reads one value. It keeps no part of data.
func Decode(data []byte, into any) error { return decoding().Unmarshal(data, into) }
