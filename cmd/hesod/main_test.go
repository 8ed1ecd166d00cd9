package main

import (
	"testing"

	"github.com/hesod/hesod/internal/hesodtest"
)

type (
	routes = hesodtest.Routes
	params = hesodtest.Params
)

func TestMain(m *testing.M) { hesodtest.Main(m, main) }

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
