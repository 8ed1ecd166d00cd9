package geometryapi_test

import (
	"testing"

	"github.com/hesod/hesod/engine/enginetest"
)

func TestSVGAttributesAsValues(t *testing.T) {
	p := enginetest.Load(t, `<svg id=drawing width=400 height=1in viewBox="0,0 40 30"><g transform="translate(10-20)">
		<rect id=box width="50%" transform="scale(2), rotate(90 1 1)"/></g></svg>`)
	p.Want(`[drawing.width, drawing.height, box.width, box.x].map(length => length.baseVal.value).concat(drawing.viewBox.baseVal.height)`, `[400,96,200,0,30]`)
	p.Want(`box.x.baseVal.value = 7; box.getAttribute("x")`, `"7"`)
	p.Want(`var list = box.transform.baseVal; [[...list].map(t => t.type), list[1].angle, "" + box.getScreenCTM()]`, `[[3,4],90,"matrix(0, 2, -2, 0, 14, -20)"]`)
	p.Want(`list.consolidate(); list.appendItem(drawing.createSVGTransform()).setSkewX(5); box.getAttribute("transform")`, `"matrix(0 2 -2 0 4 0) skewX(5)"`)
	p.Want(`box.setAttribute("transform", "spin(1)"); [list.length, list.consolidate(), list[0]]`, `[0,null,null]`)
}
