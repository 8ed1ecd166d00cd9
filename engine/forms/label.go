package forms

import (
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

// labelIndex holds the labels of every control in a tree, found in one walk.
type labelIndex struct {
	doc     *dom.Document
	version uint64
	labels  map[*dom.Node][]*dom.Node
}

var labelIndexes dom.Slot[labelIndex]

// Labels lists n's labels in tree order. The caller must not change the list.
func Labels(n *dom.Node) []*dom.Node {
	if !Labelable(n) {
		return nil
	}
	root := n.Root()
	x := labelIndexes.Ensure(root)
	if x.doc != n.Doc || x.version != n.Doc.Version {
		*x = labelIndex{n.Doc, n.Doc.Version, map[*dom.Node][]*dom.Node{}}
		for label := root; label != nil; label = label.Next(root) {
			if label.Tag == atom.Label {
				target := LabeledControl(label)
				x.labels[target] = append(x.labels[target], label)
			}
		}
	}
	return x.labels[n]
}
