package cldr

import (
	"encoding/binary"
	"strings"
	"sync"
	"time"
)

// zones is the file with a section for each time zone. time.LoadLocation would prefer the host's rules.
const zones Locale = "zones"

// offsets is the history of one zone.
type offsets struct {
	Kinds []struct {
		Offset int32
		Summer bool
	}
	// Changes holds Unix times, each with the index of the kind that begins then.
	Changes [][2]int64
	// Rule is a POSIX TZ string for the years after the last change.
	Rule string
}

var locations sync.Map

// Location finds an IANA time zone, in any case. The result has the zone's
// canonical name. It is nil if there is no such zone.
func Location(name string) *time.Location {
	id, ok := section[map[string]string](root, "zoneIDs")[strings.ToLower(name)]
	if !ok {
		return nil
	}
	if location, ok := locations.Load(id); ok {
		return location.(*time.Location)
	}
	location, _ := time.LoadLocationFromTZData(id, section[offsets](zones, id).tzif())
	locations.Store(id, location)
	return location
}

// tzif writes the history in the one form that package time takes (RFC 8536), with no abbreviations.
func (o offsets) tzif() (file []byte) {
	header := func(changes, kinds, letters int) {
		file = append(append(file, "TZif2"...), make([]byte, 15+3*4)...)
		for _, count := range []int{changes, kinds, letters} {
			file = binary.BigEndian.AppendUint32(file, uint32(count))
		}
	}
	header(0, 0, 0) // of the block with 32-bit times, which is left empty
	header(len(o.Changes), len(o.Kinds), 1)
	for _, change := range o.Changes {
		file = binary.BigEndian.AppendUint64(file, uint64(change[0]))
	}
	for _, change := range o.Changes {
		file = append(file, byte(change[1]))
	}
	for _, kind := range o.Kinds {
		file = append(binary.BigEndian.AppendUint32(file, uint32(kind.Offset)), 0, 0)
		if kind.Summer {
			file[len(file)-2] = 1
		}
	}
	return append(file, "\x00\n"+o.Rule+"\n"...)
}
