package wsmessage

import (
	"bytes"
	"slices"
	"testing"

	"pgregory.net/rapid"
)

func TestMessagesReadBack(t *testing.T) {
	message := rapid.Custom(func(t *rapid.T) Message {
		return Message{rapid.SampledFrom([]string{Text, Binary}).Draw(t, "kind"), rapid.SliceOf(rapid.SampledFrom([]byte("a \n\r\xff"))).Draw(t, "data")}
	})
	rapid.Check(t, func(t *rapid.T) {
		sent := rapid.SliceOf(message).Draw(t, "messages")
		var body []byte
		for _, m := range sent {
			body = append(body, m.Lines()...)
		}
		if got := slices.Collect(All(body)); !slices.EqualFunc(got, sent, func(a, b Message) bool { return a.Kind == b.Kind && bytes.Equal(a.Data, b.Data) }) {
			t.Fatalf("%q reads as %q, want %q", body, got, sent)
		}
	})
}
