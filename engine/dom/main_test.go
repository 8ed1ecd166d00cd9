package dom_test

import (
	"flag"
	"log"
	"testing"
)

// TestMain seeds the property tests. A -rapid.seed flag, parsed later, still wins.
func TestMain(m *testing.M) {
	if err := flag.Set("rapid.seed", "1"); err != nil {
		log.Fatal(err)
	}
	m.Run()
}
