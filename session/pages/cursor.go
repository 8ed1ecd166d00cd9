package pages

import (
	"fmt"
	"hash/crc32"
	"strings"
	"unicode/utf8"

	"github.com/hesod/hesod/internal/fault"
)

// cursorAfter names the place after some text. It sums where the words are and
// not what they say, so that a ticking clock, or a secret that a plat
// has replaced, leaves it valid, and anything that moves the place does not.
func cursorAfter(read string) string {
	layout := []byte(read)
	for i, b := range layout {
		if b > ' ' && b < utf8.RuneSelf {
			layout[i] = 'x'
		}
	}
	return fmt.Sprintf("%d.%08x", len(read), crc32.ChecksumIEEE(layout))
}

func cursorOffset(cursor string) (offset int, err error) {
	if cursor == "" {
		return 0, nil
	}
	if _, err := fmt.Sscanf(cursor, "%d.%x", &offset, new(uint32)); err != nil || offset < 0 {
		return 0, fault.Input(fault.InvalidArgument, "`cursor` must be the next_cursor of an earlier read")
	}
	return offset, nil
}

// cut gives the text from a cursor on, and if a limit cuts that short, the cursor of the rest.
func cut(whole, cursor string, limit int) (part, next string, err error) {
	start, err := cursorOffset(cursor)
	if err != nil {
		return "", "", err
	}
	if cursor != "" && (start > len(whole) || cursorAfter(whole[:start]) != cursor) {
		return "", "", fault.Input("cursor_stale", "the text before `cursor` has changed, or it is from another kind of read; start again without it")
	}
	if part = whole[start:]; limit == 0 || len(part) <= limit {
		return part, "", nil
	}
	end := limit
	for end > 1 && !utf8.RuneStart(part[end]) {
		end--
	}
	// A part ends with a line if that wastes little of it, and else with a word.
	if line := strings.LastIndexByte(part[:end], '\n'); line >= end/2 {
		end = line + 1
	} else if word := strings.LastIndexAny(part[:end], " \t\n"); word >= 0 {
		end = word + 1
	}
	return part[:end], cursorAfter(whole[:start+end]), nil
}
