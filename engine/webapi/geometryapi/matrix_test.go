package geometryapi_test

import (
	"testing"

	"github.com/hesod/hesod/engine/enginetest"
)

func TestMatrices(t *testing.T) {
	p := enginetest.Load(t, `<script>var thrown = f => { try { f() } catch (e) { return e.name } }</script>`)
	p.Want(`["none", "translate(1in, 2px) scale(2) rotate(0.25turn)", "translateZ(3px)"].map(list => "" + new DOMMatrix(list))`,
		`["matrix(1, 0, 0, 1, 0, 0)","matrix(0, 2, -2, 0, 96, 2)","matrix3d(1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 3, 1)"]`)
	p.Want(`var m = new DOMMatrixReadOnly([2, 0, 0, 4, 10, 20]); [m.transformPoint({x: 1, y: 1}), new DOMPoint(12, 24).matrixTransform(m.inverse())]`,
		`[{"x":12,"y":24,"z":0,"w":1},{"x":1,"y":1,"z":0,"w":1}]`)
	p.Want(`var own = new WebKitCSSMatrix; [own.translateSelf(1, 2) === own, own.m42, own.is2D, own.rotate(90, 0).is2D, isNaN(own.scale(0).inverse().a), own.toFloat32Array()[12]]`,
		`[true,2,true,false,true,1]`)
	p.Want(`["translate(1em)", "rotate(5)", "scale(", [1, 2]].map(init => thrown(() => new DOMMatrix(init))).concat(thrown(() => DOMMatrix.fromMatrix({a: 1, m11: 2})))`,
		`["SyntaxError","SyntaxError","SyntaxError","TypeError","TypeError"]`)
}
