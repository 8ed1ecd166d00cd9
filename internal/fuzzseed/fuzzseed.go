// Package fuzzseed gives fuzz targets a run that is the same every time.
//
// Go's fuzzer shares its work out by the clock, so even a seeded run tries
// other inputs on a slower machine, and could fail a change that has nothing to
// do with what it finds. A target calls [Add] in place of testing.F.Add; then
// `make fuzz` runs it on a fixed number of mutants of each seed, and
// `go test -fuzz` works as ever.
package fuzzseed

import (
	"math/rand/v2"
	"os"
	"slices"
	"strconv"
	"strings"
	"testing"
)

// Add adds a seed, and FUZZ_COUNT mutants of it that FUZZ_SEED chooses. Only strings and byte slices change.
func Add(f *testing.F, args ...any) {
	f.Helper()
	f.Add(args...)
	random := rand.New(rand.NewPCG(setting(f, "FUZZ_SEED"), 0))
	for range setting(f, "FUZZ_COUNT") {
		mutant := slices.Clone(args)
		for i, arg := range mutant {
			switch arg := arg.(type) {
			case string:
				mutant[i] = string(mutate([]byte(arg), random))
			case []byte:
				mutant[i] = mutate(slices.Clone(arg), random)
			}
		}
		f.Add(mutant...)
	}
}

func setting(f *testing.F, name string) uint64 {
	value, err := strconv.ParseUint("0"+os.Getenv(name), 10, 64)
	if err != nil {
		f.Fatalf("%s must be a whole number", name)
	}
	return value
}

// tokens are what parsers tend to trip on.
var tokens = append(strings.Fields(`" ' \ < > </ /> & ; : , = ( ) [ ] { } / * + - . % # @ $ | ! ? 0 1 9 -1 e 1e999 99999999999999999999 null \u İ K 😀`),
	" ", "\n", "\r", "\t", "\x00", "\xff", "\xc3", "\xef\xbb\xbf")

func mutate(data []byte, random *rand.Rand) []byte {
	for range 1 + random.IntN(1+random.IntN(8)) {
		from := random.IntN(len(data) + 1)
		to := min(from+random.IntN(1+random.IntN(24)), len(data))
		token := []byte(tokens[random.IntN(len(tokens))])
		switch random.IntN(12) {
		case 0:
			data = data[:from]
		case 1, 2:
			data = slices.Delete(data, from, to)
		case 3, 4:
			data = slices.Insert(data, random.IntN(len(data)+1), slices.Clone(data[from:to])...)
		case 5:
			data = slices.Insert(data, from, slices.Repeat(data[from:to], random.IntN(20))...)
		case 6, 7:
			data = slices.Replace(data, from, to, token...)
		case 8, 9:
			data = slices.Insert(data, from, token...)
		default:
			if from < len(data) {
				data[from] ^= 1 << random.IntN(8)
			}
		}
	}
	return data
}
