package webidl

import (
	"math"

	"github.com/dop251/goja"

	"github.com/hesod/hesod/engine/bind"
)

// EnforceRange converts an unsigned integer that must not be above most, and throws where another would wrap around.
func EnforceRange(r *bind.Realm, v goja.Value, most float64) int64 {
	number := math.Trunc(v.ToFloat())
	Require(r, 0 <= number && number <= most, "The value is outside the range of its integer type.")
	return int64(number)
}
