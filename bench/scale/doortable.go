//go:build linux

package main

import (
	"fmt"
	"slices"
	"strings"
)

// rounds is how often each call is made through each door.
const rounds = 5

// compareDoors prints the median time of the same calls through every door.
func (s settings) compareDoors() (ok bool) {
	ok, heading := true, "\n## doors\n\n| Input | Verb |"
	for _, d := range s.doors() {
		heading += " " + d.name + ", ms |"
	}
	heading += "\n| --- | --- |" + strings.Repeat(" ---: |", len(s.doors())) + "\n"
	for _, kilobytes := range []int{10, 1000} {
		name := fmt.Sprint(kilobytes, " kB")
		if !s.filter.MatchString("doors/" + name) {
			continue
		}
		var lines []string
		for _, d := range s.doors() {
			verbs, cells, passed := s.timeDoor(d, kilobytes)
			for i, verb := range verbs {
				if i == len(lines) {
					lines = append(lines, fmt.Sprintf("| %s | %s |", name, verb))
				}
				lines[i] += " " + cells[i] + " |"
			}
			ok = ok && passed
		}
		fmt.Println(heading + strings.Join(lines, "\n"))
		heading = ""
	}
	return ok
}

func (s settings) timeDoor(d door, kilobytes int) (verbs, cells []string, ok bool) {
	var calls []doorCall
	var times []float64
	readings := s.try(benchmark{play: func(t *trial, _ int) {
		calls = doorCalls(t, kilobytes)
		t.measure(d.name, func() (err error) {
			times, err = d.time(t, calls)
			return err
		})
	}}, 0)
	calls = calls[:len(calls)/rounds]
	for i, call := range calls {
		verbs, cells = append(verbs, call.Verb+call.detail), append(cells, readings[0].note())
		if succeeded(readings) {
			var own []float64
			for round := range rounds {
				own = append(own, times[round*len(calls)+i])
			}
			slices.Sort(own)
			cells[i] = strings.Replace(fmt.Sprintf("%.2f", own[rounds/2]), "NaN", "–", 1)
		}
	}
	return verbs, cells, succeeded(readings)
}
