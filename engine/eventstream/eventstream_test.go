package eventstream

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/hesod/hesod/internal/fuzzseed"
)

var streams = map[string]string{
	"data: a\ndata:  b\n\n":                           `[{"message" "a\n b" ""}] "" 0`,
	"\ufeffdata:a\r\rdata:b\r\n\r\n\ufeffdata:c\n\n":  `[{"message" "a" ""} {"message" "b" ""}] "" 0`,
	": note\ndata\n\ndata\ndata\n\ndata: unfinished":  `[{"message" "" ""} {"message" "\n" ""}] "" 0`,
	"event: lost\n\nevent: x\ndata: 1\n\ndata: 2\n\n": `[{"x" "1" ""} {"message" "2" ""}] "" 0`,
	"id: 1\ndata: a\n\nid: \x00\ndata: b\n\nid: 2\n":  `[{"message" "a" "1"} {"message" "b" "1"}] "1" 0`,
	"id: 1\n\nid\ndata: \xff€\nData: no\n\n":          `[{"message" "�€" ""}] "" 0`,
	"retry: 25\nretry: 1x2\nretry: -1\nretry\n":       `[] "" 25`,
	"retry: 99999999999999999999999\n":                `[] "" 2147483647`,
}

func parse(stream []byte, partSize int) (events []Event, outcome string) {
	var p Parser
	for part := range slices.Chunk(stream, partSize) {
		events = append(events, p.Feed(part)...)
	}
	return events, fmt.Sprintf("%q %q %d", events, p.LastID, p.Retry)
}

func TestStreams(t *testing.T) {
	for stream, want := range streams {
		if _, got := parse([]byte(stream), len(stream)); got != want {
			t.Errorf("%q\n got %s\nwant %s", stream, got, want)
		}
	}
}

func FuzzPartsMakeNoDifference(f *testing.F) {
	for _, stream := range slices.Sorted(maps.Keys(streams)) {
		fuzzseed.Add(f, []byte(stream), uint8(0))
	}
	f.Fuzz(func(t *testing.T, stream []byte, size uint8) {
		events, whole := parse(stream, len(stream)+1)
		if _, inParts := parse(stream, int(size)+1); inParts != whole {
			t.Errorf("in parts %s, whole %s", inParts, whole)
		}
		for _, e := range events {
			if all := e.Type + e.ID + e.Data; !utf8.ValidString(all) || strings.Contains(all, "\r") || strings.ContainsAny(e.ID, "\x00\n") {
				t.Errorf("%q has a character that no event may have", e)
			}
		}
	})
}
