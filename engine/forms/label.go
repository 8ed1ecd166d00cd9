package forms

import (
	"slices"

	"golang.org/x/net/html/atom"

	"github.com/hesod/hesod/engine/dom"
)

// Labelable reports whether a label can stand for n.
func Labelable(n *dom.Node) bool {
	switch n.Tag {
	case atom.Button, atom.Meter, atom.Output, atom.Progress, atom.Select, atom.Textarea:
		return true
	}
	return n.Tag == atom.Input && !Is(n, "hidden") || IsCustom(n)
}

// LabeledControl is the control that a label stands for, or nil.
func LabeledControl(label *dom.Node) *dom.Node {
	if id, named := label.LookupAttr("for"); named {
		if n := label.Root().ElementByID(id); n != nil && Labelable(n) {
			return n
		}
		return nil
	}
	for n := range label.Elements() {
		if Labelable(n) {
			return n
		}
	}
	return nil
}

var labelGroups dom.Slot[*dom.Groups[string]] // on the root of a tree: its labels, by the id that they are for

// Labels lists n's labels in tree order.
func Labels(n *dom.Node) (labels []*dom.Node) {
	if !Labelable(n) {
		return nil
	}
	root, id := n.Root(), n.Attr("id")
	for label := n.Parent.Closest(atom.Label); label != nil; label = label.Parent.Closest(atom.Label) {
		if (label == root || !label.HasAttr("for")) && LabeledControl(label) == n {
			labels = append(labels, label)
		}
	}
	if id != "" {
		named := root.ByAttr(&labelGroups, "for", func(e *dom.Node) bool { return e.Tag == atom.Label }).Of(id)
		if len(named) > 0 && root.ElementByID(id) == n {
			labels = append(labels, named...)
		}
	}
	slices.SortFunc(labels, dom.CompareInTree)
	return labels
}
