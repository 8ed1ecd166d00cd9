package datetime

import (
	"strings"
	"time"

	"github.com/hesod/hesod/engine/js/intl/cldr"
)

// Zone finds a time zone by its IANA name or by an offset such as +05:30. The
// result has the canonical name. It is nil if there is no such zone.
func Zone(name string) *time.Location {
	if name == "UTC" {
		return time.UTC
	}
	if !strings.HasPrefix(name, "+") && !strings.HasPrefix(name, "-") {
		return cldr.Location(name)
	}
	for _, layout := range [...]string{"15:04", "1504", "15"} {
		if clock, err := time.Parse(layout, name[1:]); err == nil && len(name[1:]) == len(layout) {
			sign, offset := "+", clock.Hour()*3600+clock.Minute()*60
			if name[0] == '-' && offset != 0 {
				sign, offset = "-", -offset
			}
			return time.FixedZone(sign+clock.Format("15:04"), offset)
		}
	}
	return nil
}

// zoneName knows the names that a zone has today. For a time at which it had
// another offset, or for one before 1970 as in CLDR, it writes the offset.
func (f *Format) zoneName(style string, t time.Time) string {
	zones := f.Locale.Zones()
	_, offset := t.Zone()
	id := f.Zone.String()
	for i, instant := range zones.Instants {
		_, then := time.UnixMilli(instant).In(f.Zone).Zone()
		if name := zones.Names[id][style][i]; name != "" && then == offset && (t.Unix() >= 0 || id == "UTC") {
			return name
		}
	}
	return f.offsetName(zones.Offsets[widthOf(style[0])], offset)
}

func (f *Format) offsetName(patterns [5]cldr.Pattern, offset int) string {
	size, index := max(offset, -offset), 0
	if offset != 0 {
		index = 1
	}
	if offset < 0 {
		index++
	}
	if size%3600 != 0 {
		index += 2
	}
	var text strings.Builder
	var separator string
	for part := range patterns[index].Parts() {
		switch part.Type {
		case "h":
			text.WriteString(f.numeral(size/3600, part.Value))
		case "m":
			text.WriteString(f.numeral(size/60%60, part.Value))
			if size%60 != 0 {
				text.WriteString(separator + f.numeral(size%60, part.Value))
			}
		default:
			separator = part.Value
			text.WriteString(cldr.Transliterate(part.Value, f.NumberingSystem))
		}
	}
	return text.String()
}
