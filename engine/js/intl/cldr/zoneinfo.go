package cldr

import (
	"archive/zip"
	_ "embed"
	"io/fs"
	"strings"
	"sync"
	"time"
)

// zoneinfo is a copy of Go's own, because time.LoadLocation prefers the host's.
//
//go:embed data/zoneinfo.zip
var zoneinfo string

var zoneFiles = sync.OnceValues(func() (*zip.Reader, error) {
	return zip.NewReader(strings.NewReader(zoneinfo), int64(len(zoneinfo)))
})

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
	archive, err := zoneFiles()
	if err != nil {
		return nil
	}
	rules, err := fs.ReadFile(archive, id)
	if err != nil {
		return nil
	}
	location, _ := time.LoadLocationFromTZData(id, rules)
	locations.Store(id, location)
	return location
}
