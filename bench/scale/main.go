//go:build linux

// Scale shows whether hesod's time and memory grow in step with its input. It
// runs each case at a usual size and at ten times that, with the real binary
// against a loopback server, and prints a Markdown table for each group of cases.
// The last table has every verb through every door.
package main

import (
	"flag"
	"fmt"
	"log"
	"os"
	"path/filepath"
	"regexp"
	"time"
)

// growth is how much larger the second run of a case is.
const growth = 10

// A group is the cases of one table.
type group struct {
	name  string
	cases []benchmark
}

// A benchmark is one shape of input. Its play measures each verb on an input of size n.
type benchmark struct {
	name string
	// usual is the smaller n, counted in unit.
	usual int
	unit  string
	play  func(t *trial, n int)
}

type settings struct {
	// root is the repository, in which it is run.
	root     string
	hesod    string
	filter   *regexp.Regexp
	patience time.Duration
	small    bool
}

func main() {
	log.SetFlags(0)
	var s settings
	flag.StringVar(&s.hesod, "hesod", "bin/hesod", "the program to measure")
	filter := flag.String("filter", "", "run only the cases whose GROUP/CASE matches this regular expression")
	flag.DurationVar(&s.patience, "patience", time.Minute, "end a measurement that takes longer")
	flag.BoolVar(&s.small, "small", false, "run only the usual size")
	flag.Parse()
	s.hesod, s.filter = must(filepath.Abs(s.hesod)), must(regexp.Compile(*filter))
	s.root = must(os.Getwd())
	check(adoptOrphans())
	failed := false
	for _, g := range []group{pageCases(), scriptCases(), styleCases(), sessionCases(), platCases(), agentCases()} {
		failed = !s.run(g) || failed
	}
	if !s.compareDoors() || failed {
		os.Exit(1)
	}
	if trials == 0 {
		log.Fatalf("no case matches %q", *filter)
	}
}

// run prints a group's table, and reports whether every measurement succeeded.
func (s settings) run(g group) (ok bool) {
	ok = true
	heading := fmt.Sprintf("\n## %s\n\n%s", g.name, tableHead)
	for _, b := range g.cases {
		if !s.filter.MatchString(g.name + "/" + b.name) {
			continue
		}
		small, large := s.try(b, b.usual), []reading(nil)
		if !s.small {
			large = s.try(b, growth*b.usual)
		}
		fmt.Print(heading, rows(b, small, large))
		heading, ok = "", ok && succeeded(small) && succeeded(large)
	}
	return ok
}

// check is for the failures of the benchmark itself; hesod's go in the table.
func check(err error) {
	if err != nil {
		log.Fatal(err)
	}
}

func must[T any](value T, err error) T {
	check(err)
	return value
}
