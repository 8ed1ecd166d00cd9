package namelist

import (
	"math/rand/v2"
	"slices"
	"strconv"
	"testing"
)

type pair struct {
	name  string
	value int
}

func TestAListAgreesWithAScan(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	var got, want []pair
	l := List[pair]{&got, &Index{}, func(p pair) string { return p.name }}
	indexed := 0
	for step := range 20_000 {
		item := pair{strconv.Itoa(random.IntN(150)), step}
		named, odd := func(p pair) bool { return p.name == item.name }, func(p pair) bool { return p.value%2 == 1 }
		switch choice := random.IntN(200); {
		case choice == 0:
			l.Delete(item.name)
			want = slices.DeleteFunc(want, named)
		case choice == 1:
			l.DeleteFunc(item.name, odd)
			want = slices.DeleteFunc(want, func(p pair) bool { return named(p) && odd(p) })
		case choice < 8:
			l.Set(item)
			if i := slices.IndexFunc(want, named); i >= 0 {
				want = slices.Insert(slices.DeleteFunc(want, named), i, item)
			} else {
				want = append(want, item)
			}
		case choice < 16:
			got, want = append(got, item), append(want, item)
		}
		all := slices.DeleteFunc(slices.Clone(want), func(p pair) bool { return !named(p) })
		if !slices.Equal(got, want) || !slices.Equal(l.All(item.name), all) || l.First(item.name) != slices.IndexFunc(want, named) {
			t.Fatalf("step %d, with %v: got %v, want %v", step, item, got, want)
		}
		if l.Index.places != nil {
			indexed++
		}
	}
	if indexed < 1000 {
		t.Errorf("only %d steps used an index", indexed)
	}
}
