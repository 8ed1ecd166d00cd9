package prose

import (
	"slices"
	"strconv"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"
)

// A Markdown table is a full grid, which repeats a cell for all that it spans. It may
// have this many times the cells of its source, or else be small, which any may be.
const (
	mostSwelling = 16
	smallGrid    = 4096
	// bytesPerCell is how much repeated text counts as one more cell.
	bytesPerCell = 64
)

// boundTables keeps tables from swelling: such a one loses its spans, and if it is still too ragged, has a paragraph for each row.
func boundTables(root *html.Node) {
	for _, table := range within(root, atom.Table) {
		if !swells(table) {
			continue
		}
		for _, cell := range within(table, atom.Td, atom.Th) {
			cell.Attr = slices.DeleteFunc(cell.Attr, func(a html.Attribute) bool { return a.Key == "colspan" || a.Key == "rowspan" })
		}
		if !swells(table) {
			continue
		}
		for _, cell := range within(table, atom.Td, atom.Th) {
			rename(cell, atom.Span)
			cell.AppendChild(textNode(" "))
		}
		for _, part := range append(within(table, atom.Caption, atom.Thead, atom.Tbody, atom.Tfoot, atom.Tr), table) {
			rename(part, atom.Div)
		}
	}
}

// within lists the elements of some kinds below root.
func within(root *html.Node, tags ...atom.Atom) (found []*html.Node) {
	for n := range root.Descendants() {
		if slices.Contains(tags, n.DataAtom) {
			found = append(found, n)
		}
	}
	return found
}

func swells(table *html.Node) bool {
	var cells, repeated, width, height, spanning float64
	ending := map[float64]float64{} // how many columns of spans end before each row
	for i, row := range within(table, atom.Tr) {
		y := float64(i)
		spanning -= ending[y]
		for _, cell := range within(row, atom.Td, atom.Th) {
			across, down := span(cell, "colspan"), span(cell, "rowspan")
			cells, spanning, height = cells+1, spanning+across, max(height, y+down)
			if ending[y+down] += across; across*down > 1 {
				bulk := float64(len(textOf(cell)) / bytesPerCell)
				cells, repeated = cells+bulk, repeated+float64(bulk*across*down)
			}
		}
		width, height = max(width, spanning), max(height, y+1)
	}
	return float64(width*height)+repeated > max(smallGrid, mostSwelling*cells)
}

// span reads a number as the converter does.
func span(cell *html.Node, name string) float64 {
	for _, attr := range cell.Attr {
		if count, err := strconv.Atoi(attr.Val); attr.Key == name && err == nil {
			return float64(max(count, 1))
		}
	}
	return 1
}
