package geometryapi

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/dop251/goja"

	"github.com/hesod/hesod/engine/bind"
	"github.com/hesod/hesod/engine/dom"
	"github.com/hesod/hesod/engine/js/portmath"
	"github.com/hesod/hesod/engine/transform"
	"github.com/hesod/hesod/engine/webapi/webidl"
	"github.com/hesod/hesod/engine/wrapped"
)

type matrix struct {
	wrapped.Value
	transform.Matrix
	spatial, mutable bool
}

// cell is a name for one of a matrix's values.
type cell struct {
	name  string
	place int
}

// cells lists a to f, and then m11 to m44.
func cells() (all []cell) {
	for i, place := range transform.Planar {
		all = append(all, cell{"abcdef"[i : i+1], place})
	}
	for place := range transform.Identity {
		all = append(all, cell{fmt.Sprintf("m%d%d", place/4+1, place%4+1), place})
	}
	return all
}

// factors gives, for each operation, what it multiplies by.
var factors = []struct {
	name string
	of   func(bind.Call) *matrix
}{
	{"multiply", matrixArg},
	{"translate", func(c bind.Call) *matrix {
		v := floats(c, 0, 0, 0)
		return factor(transform.Translation(v[0], v[1], v[2]), v[2] != 0)
	}},
	{"scale", func(c bind.Call) *matrix {
		v := floats(c, 1, 1, 1, 0, 0, 0)
		if !c.Has(1) {
			v[1] = v[0]
		}
		return factor(transform.Scaling(v[0], v[1], v[2]).About(v[3], v[4], v[5]), v[2] != 1 || v[5] != 0)
	}},
	{"scale3d", func(c bind.Call) *matrix {
		v := floats(c, 1, 0, 0, 0)
		return factor(transform.Scaling(v[0], v[0], v[0]).About(v[1], v[2], v[3]), v[0] != 1 || v[3] != 0)
	}},
	{"rotate", func(c bind.Call) *matrix {
		v := floats(c, 0, 0, 0)
		if !c.Has(1) && !c.Has(2) {
			v[0], v[2] = 0, v[0]
		}
		turn := transform.Rotation(0, 0, 1, v[2]).Times(transform.Rotation(0, 1, 0, v[1])).Times(transform.Rotation(1, 0, 0, v[0]))
		return factor(turn, v[0] != 0 || v[1] != 0)
	}},
	{"rotateFromVector", func(c bind.Call) *matrix {
		v := floats(c, 0, 0)
		return factor(transform.Rotation(0, 0, 1, portmath.Atan2(v[1], v[0])*180/math.Pi), false)
	}},
	{"rotateAxisAngle", func(c bind.Call) *matrix {
		v := floats(c, 0, 0, 0, 0)
		return factor(transform.Rotation(v[0], v[1], v[2], v[3]), v[0] != 0 || v[1] != 0)
	}},
	{"skewX", func(c bind.Call) *matrix { return factor(transform.Skew(floats(c, 0)[0], 0), false) }},
	{"skewY", func(c bind.Call) *matrix { return factor(transform.Skew(0, floats(c, 0)[0]), false) }},
}

func factor(m transform.Matrix, spatial bool) *matrix {
	return &matrix{Matrix: m, spatial: spatial, mutable: true}
}

func init() {
	bind.Classify(func(m *matrix) string { return variant("DOMMatrix", m.mutable) })
	defineMatrix(bind.Interface{Name: "DOMMatrixReadOnly", Members: readOnlyMatrixMembers}, false)
	defineMatrix(bind.Interface{Name: "DOMMatrix", Parent: "DOMMatrixReadOnly", Members: matrixMembers}, true)
	defineMatrix(bind.Interface{Name: "WebKitCSSMatrix", FactoryFor: "DOMMatrix"}, true)
}

func defineMatrix(i bind.Interface, mutable bool) {
	from := func(read func(bind.Call) *matrix) func(bind.Call) any {
		return func(c bind.Call) any {
			m := read(c)
			m.mutable = mutable
			return m
		}
	}
	i.Construct = from(func(c bind.Call) *matrix {
		if webidl.IsIterable(c.Arg(0)) {
			return listedMatrix(c)
		}
		return parsedMatrix(c)
	})
	i.Statics = func() []bind.Member {
		return []bind.Member{
			bind.Static("fromMatrix", 0, from(matrixArg)),
			bind.Static("fromFloat32Array", 1, from(listedMatrix)), bind.Static("fromFloat64Array", 1, from(listedMatrix)),
		}
	}
	bind.Define(i)
}

func readOnlyMatrixMembers() (members []bind.Member) {
	for _, cell := range cells() {
		members = append(members, bind.Getter(cell.name, func(_ bind.Call, m *matrix) any { return m.Matrix[cell.place] }))
	}
	for _, f := range factors {
		members = append(members, bind.Method(f.name, 0, func(c bind.Call, m *matrix) any { return m.times(f.of(c)) }))
	}
	for _, array := range []string{"Float32Array", "Float64Array"} {
		members = append(members, bind.Method("to"+array, 0, func(c bind.Call, m *matrix) any {
			values, err := c.VM.New(c.Value(c.VM.Get(array)), c.Value(m.Matrix))
			c.Check(err)
			return values
		}))
	}
	scaled := func(m *matrix, v ...float64) any { return m.times(factor(transform.Scaling(v[0], v[1], 1), false)) }
	return append(members,
		bind.Getter("is2D", func(_ bind.Call, m *matrix) any { return !m.spatial }),
		bind.Getter("isIdentity", func(_ bind.Call, m *matrix) any { return m.Matrix == transform.Identity }),
		bind.Method("scaleNonUniform", 0, func(c bind.Call, m *matrix) any { return scaled(m, floats(c, 1, 1)...) }),
		bind.Method("flipX", 0, func(_ bind.Call, m *matrix) any { return scaled(m, -1, 1) }),
		bind.Method("flipY", 0, func(_ bind.Call, m *matrix) any { return scaled(m, 1, -1) }),
		bind.Method("inverse", 0, func(_ bind.Call, m *matrix) any { return m.inverse() }),
		bind.Method("transformPoint", 0, func(c bind.Call, m *matrix) any { return &point{at: m.Apply(pointArg(c)), mutable: true} }),
		bind.Method("toString", 0, matrixText),
		bind.Method("toJSON", 0, func(_ bind.Call, m *matrix) any {
			var fields bind.Dict
			for _, cell := range cells() {
				fields = append(fields, cell.name, m.Matrix[cell.place])
			}
			return append(fields, "is2D", !m.spatial, "isIdentity", m.Matrix == transform.Identity)
		}),
	)
}

func matrixMembers() (members []bind.Member) {
	for _, cell := range cells() {
		members = append(members, bind.Accessor(cell.name,
			func(_ bind.Call, m *matrix) any { return m.Matrix[cell.place] },
			func(c bind.Call, m *matrix) { m.set(cell.place, c.Float(0)) }))
	}
	change := func(name string, to func(bind.Call, *matrix) *matrix) {
		members = append(members, bind.Method(name, 0, func(c bind.Call, m *matrix) any {
			changed := to(c, m)
			changed.Value = m.Value
			*m = *changed
			return m
		}))
	}
	for _, f := range factors {
		change(f.name+"Self", func(c bind.Call, m *matrix) *matrix { return m.times(f.of(c)) })
	}
	change("preMultiplySelf", func(c bind.Call, m *matrix) *matrix { return matrixArg(c).times(m) })
	change("invertSelf", func(_ bind.Call, m *matrix) *matrix { return m.inverse() })
	change("setMatrixValue", func(c bind.Call, _ *matrix) *matrix { return parsedMatrix(c) })
	return members
}

func (m *matrix) set(place int, value float64) {
	m.Matrix[place] = value
	m.spatial = m.spatial || value != transform.Identity[place] && !slices.Contains(transform.Planar[:], place)
}

func (m *matrix) times(other *matrix) *matrix {
	return factor(m.Times(other.Matrix), m.spatial || other.spatial)
}

func (m *matrix) inverse() *matrix {
	inverse, ok := m.Inverse()
	if !ok {
		inverse = transform.Matrix(slices.Repeat([]float64{math.NaN()}, len(inverse)))
	}
	return factor(inverse, m.spatial || !ok)
}

// planarValues gives a to f.
func planarValues(m transform.Matrix) (values []float64) {
	for _, place := range transform.Planar {
		values = append(values, m[place])
	}
	return values
}

func matrixText(c bind.Call, m *matrix) any {
	name, values := "matrix", planarValues(m.Matrix)
	if m.spatial {
		name, values = "matrix3d", m.Matrix[:]
	}
	words := make([]string, len(values))
	for i, value := range values {
		if math.IsNaN(value) || math.IsInf(value, 0) {
			return dom.Throw("InvalidStateError", "A matrix with NaN or infinite values cannot be written.")
		}
		words[i] = c.Value(value).String()
	}
	return name + "(" + strings.Join(words, ", ") + ")"
}

func parsedMatrix(c bind.Call) *matrix {
	list, ok := transform.ParseCSS(c.StringOr(0, ""))
	if !ok {
		c.Check(dom.Throw("SyntaxError", "Failed to parse '%s' as a transform list with absolute lengths.", c.String(0)))
	}
	return factor(transform.Product(list), slices.ContainsFunc(list, transform.Function.Spatial))
}

func listedMatrix(c bind.Call) *matrix {
	var values []float64
	webidl.Sequence(c.Realm, c.Arg(0), func(v goja.Value) { values = append(values, v.ToFloat()) })
	m, ok := transform.From(values)
	webidl.Require(c.Realm, ok, "The sequence must have 6 or 16 values.")
	return factor(m, len(values) == len(m))
}

// matrixArg reads a DOMMatrixInit.
func matrixArg(c bind.Call) *matrix {
	webidl.NeedDictionary(c, 0)
	m := factor(transform.Identity, false)
	var given [16]bool
	for _, cell := range cells() {
		if option := c.Option(0, cell.name); option != nil {
			value, other := option.ToFloat(), m.Matrix[cell.place]
			agrees := !given[cell.place] || value == other || math.IsNaN(value) && math.IsNaN(other)
			webidl.Require(c.Realm, agrees, "The two values for %s differ.", cell.name)
			given[cell.place] = true
			m.set(cell.place, value)
		}
	}
	if planar := c.Option(0, "is2D"); planar != nil {
		webidl.Require(c.Realm, !planar.ToBoolean() || !m.spatial, "is2D is true, but the matrix is three-dimensional.")
		m.spatial = !planar.ToBoolean()
	}
	return m
}
