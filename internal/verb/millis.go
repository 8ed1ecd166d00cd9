package verb

import (
	"errors"
	"math"
	"strconv"
	"strings"
	"time"

	"github.com/hesod/hesod/internal/rawjson"
)

// Millis is a duration: a number of milliseconds in JSON, or text such as
// "1500", "1.5s" or "2min". It is rounded to whole milliseconds, but a
// tiny limit never turns into zero, which means none.
type Millis int64

const maxMillis = 365 * 24 * 60 * 60 * 1000

var errDuration = errors.New("want milliseconds or a duration such as 1.5s, from 0 to one year")

// Duration converts m.
func (m Millis) Duration() time.Duration { return time.Duration(m) * time.Millisecond }

// UnmarshalJSON reads a number of milliseconds, or a duration in a string.
func (m *Millis) UnmarshalJSON(raw []byte) error {
	switch rawjson.KindOf(raw) {
	case rawjson.Null:
		return nil
	case rawjson.String:
		return m.UnmarshalText(rawjson.Text(raw))
	}
	return m.set(string(raw), 1)
}

// UnmarshalText reads a decimal number and an optional unit.
func (m *Millis) UnmarshalText(text []byte) error {
	duration := strings.ToLower(strings.TrimSpace(string(text)))
	unit := strings.TrimLeft(duration, "0123456789.")
	number := strings.TrimSuffix(duration, unit)
	switch strings.TrimSpace(unit) {
	case "us":
		return m.set(number, 0.001)
	case "", "ms":
		return m.set(number, 1)
	case "s", "sec", "secs", "seconds":
		return m.set(number, 1000)
	case "m", "min", "mins", "minutes":
		return m.set(number, 60_000)
	}
	return errDuration
}

func (m *Millis) set(number string, unit float64) error {
	count, err := strconv.ParseFloat(number, 64)
	millis := count * unit
	if err != nil || millis < 0 || millis > maxMillis {
		return errDuration
	}
	if *m = Millis(math.Round(millis)); *m == 0 && millis > 0 {
		*m = 1
	}
	return nil
}
