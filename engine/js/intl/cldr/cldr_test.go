package cldr

import (
	"io/fs"
	"path"
	"slices"
	"strings"
	"testing"
)

func TestEveryLocaleIsFoundAndHasEveryName(t *testing.T) {
	names, err := fs.Glob(files, "data/*.br")
	if err != nil || len(names) < 2 {
		t.Fatalf("data files: %v, %v", names, err)
	}
	for _, name := range names {
		locale := Locale(strings.TrimSuffix(path.Base(name), ".br"))
		if locale == root || locale == zones {
			continue
		}
		if found, _ := Find(string(locale)); found != locale {
			t.Errorf("Find(%q) = %q", locale, found)
		}
		for _, list := range locale.Dates().Names {
			if slices.Contains(list, "") {
				t.Errorf("%s has a gap in %q", locale, list)
			}
		}
	}
}

func TestEveryTimeZoneHasRules(t *testing.T) {
	for _, id := range Values("timeZone") {
		if location := Location(id); location == nil || location.String() != id {
			t.Errorf("Location(%q) = %v", id, location)
		}
	}
}
