//go:build linux

package main

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"
)

const tableHead = "| Case | Verb | Wall, ms | CPU, ms | Peak, MiB | Wall × | CPU × | Peak × | Note |\n" +
	"| --- | --- | ---: | ---: | ---: | ---: | ---: | ---: | --- |\n"

// A reading is what one verb cost at one size.
type reading struct {
	verb      string
	wall, cpu time.Duration
	peak      int64
	// bytes is the size of the file that the verb read or wrote, if that is its measure.
	bytes int64
	// own is the benchmark's processor time meanwhile, and ofCores says that the reading is about how busy they were.
	own     time.Duration
	ofCores bool
	err     error
}

func succeeded(readings []reading) bool {
	return !slices.ContainsFunc(readings, func(r reading) bool { return r.err != nil })
}

func (r reading) figures() [3]float64 {
	return [3]float64{r.wall.Seconds() * 1000, r.cpu.Seconds() * 1000, float64(r.peak) / (1 << 20)}
}

func (r reading) note() string {
	switch {
	case r.err != nil:
		return fmt.Sprintf("FAIL: %.160s", strings.Join(strings.Fields(strings.ReplaceAll(r.err.Error(), "|", " ")), " "))
	case r.ofCores:
		return fmt.Sprintf("%.2f cores for hesod, %.2f for the site and the sampling", r.cpu.Seconds()/r.wall.Seconds(), r.own.Seconds()/r.wall.Seconds())
	case r.bytes > 0:
		megabytes := float64(r.bytes) / 1e6
		return fmt.Sprintf("%.0f MB at %.0f MB/s in %.1f times its size", megabytes, megabytes/r.wall.Seconds(), float64(r.peak)/float64(r.bytes))
	}
	return ""
}

// rows has a line for each verb, with the figures of both sizes side by side.
func rows(b benchmark, small, large []reading) string {
	var out strings.Builder
	label := fmt.Sprintf("%s: %d → %d %s", b.name, b.usual, growth*b.usual, b.unit)
	for i, a := range small {
		var cells [7]string
		for j, figure := range a.figures() {
			cells[j] = rounded(figure)
		}
		cells[6] = a.note()
		if i < len(large) {
			for j, figure := range large[i].figures() {
				cells[j], cells[3+j] = cells[j]+" → "+rounded(figure), fmt.Sprintf("%.1f", figure/a.figures()[j])
			}
			if a.err == nil {
				cells[6] = cmp.Or(large[i].note(), cells[6])
			}
		}
		fmt.Fprintf(&out, "| %s | %s | %s |\n", label, a.verb, strings.Join(cells[:], " | "))
		label = ""
	}
	return out.String()
}

func rounded(figure float64) string {
	if figure < 10 {
		return fmt.Sprintf("%.1f", figure)
	}
	return fmt.Sprintf("%.0f", figure)
}
