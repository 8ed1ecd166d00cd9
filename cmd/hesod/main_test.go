package main

import (
	"errors"
	"flag"
	"log"
	"testing"

	"github.com/hesod/hesod/internal/hesodtest"
)

type (
	routes = hesodtest.Routes
	params = hesodtest.Params
)

// TestMain seeds the property tests and keeps them short. The -rapid flags, parsed later, still win.
func TestMain(m *testing.M) {
	if err := errors.Join(flag.Set("rapid.seed", "1"), flag.Set("rapid.checks", "40")); err != nil {
		log.Fatal(err)
	}
	hesodtest.Main(m, main)
}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func wantEqual[T comparable](t *testing.T, what string, got, want T) {
	t.Helper()
	if got != want {
		t.Errorf("%s: got %#v, want %#v", what, got, want)
	}
}
