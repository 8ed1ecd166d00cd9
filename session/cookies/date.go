package cookies

import (
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/hesod/hesod/internal/ascii"
)

var months = []string{"jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec"}

// parseDate is the cookie-date algorithm: it takes the first time, day, month
// and year that it finds, in any order, and ignores all else, time zones too.
func parseDate(text string) (time.Time, bool) {
	var clock []int
	day, month, year := -1, -1, -1
	for token := range strings.FieldsFuncSeq(ascii.Lower(text), isDateDelimiter) {
		if clock == nil {
			if clock = parseClock(token); clock != nil {
				continue
			}
		}
		switch number, digits := leadingNumber(token); {
		case day < 0 && 1 <= digits && digits <= 2:
			day = number
		case month < 0 && digits == 0 && len(token) >= 3:
			month = slices.Index(months, token[:3])
		case year < 0 && 2 <= digits && digits <= 4:
			year = number
		}
	}
	switch {
	case clock == nil, day < 0, month < 0, year < 0:
		return time.Time{}, false
	case year < 70:
		year += 2000
	case year < 100:
		year += 1900
	}
	date := time.Date(year, time.Month(month+1), day, clock[0], clock[1], clock[2], 0, time.UTC)
	// time.Date carries a field that is out of range into the next.
	return date, year >= 1601 && date.Day() == day && clock[0] < 24 && clock[1] < 60 && clock[2] < 60
}

func isDateDelimiter(r rune) bool {
	return r == '\t' || ' ' <= r && r <= '~' && r != ':' && (r < '0' || r > '9') && (r < 'a' || r > 'z')
}

// parseClock reads hours, minutes and seconds, or gives nil.
func parseClock(token string) []int {
	var clock []int
	for i, field := range strings.SplitN(token, ":", 3) {
		number, digits := leadingNumber(field)
		if digits < 1 || digits > 2 || i < 2 && digits != len(field) {
			return nil
		}
		clock = append(clock, number)
	}
	if len(clock) < 3 {
		return nil
	}
	return clock
}

func leadingNumber(s string) (number, digits int) {
	digits = len(s) - len(strings.TrimLeft(s, "0123456789"))
	number, _ = strconv.Atoi(s[:digits]) // callers go by the count of digits
	return number, digits
}
