package model

import (
	"cmp"

	"github.com/hesod/hesod/engine/dom"
	"github.com/hesod/hesod/engine/style"
)

// FrameDocuments lists the documents of the displayed frames in doc, at any depth and of any origin, in tree order.
func FrameDocuments(doc *dom.Document) (docs []*dom.Document) {
	for _, container := range containersInOrder(doc) {
		if content := container.ContentDocument(); style.Of(doc).Visible(container) {
			docs = append(append(docs, content), FrameDocuments(content)...)
		}
	}
	return docs
}

type containerOrder struct {
	version    uint64
	containers []*dom.Node
}

var containerOrders dom.Slot[containerOrder]

func containersInOrder(doc *dom.Document) []*dom.Node {
	if len(doc.Containers) < 2 {
		return doc.Containers
	}
	order := containerOrders.Ensure(doc.Root)
	if order.version != doc.Version {
		*order = containerOrder{version: doc.Version}
		for n := range doc.Root.DeepElements() {
			if n.ContentDocument() != nil {
				order.containers = append(order.containers, n)
			}
		}
	}
	return order.containers
}

// revision is a document as it was at one time.
type revision struct {
	doc             *dom.Document
	version, markup uint64
}

func sameMarkup(a, b revision) bool { return a.doc == b.doc && a.markup == b.markup }

// revisionsOf gives those of a document and of its frames.
func revisionsOf(doc *dom.Document) []revision {
	revisions := []revision{{doc, doc.Version, doc.MarkupVersion()}}
	for _, inner := range FrameDocuments(doc) {
		revisions = append(revisions, revision{inner, inner.Version, inner.MarkupVersion()})
	}
	return revisions
}

// walkPage is walkSections for a document and then for its frames, whose
// elements are in the section of the outermost frame, since only doc has an outline.
func walkPage(doc *dom.Document, visit func(found located, apart bool)) {
	frames := FrameDocuments(doc)
	if len(frames) == 0 {
		walkSections(doc, visit)
		return
	}
	sections := map[*dom.Document]string{}
	walkSections(doc, func(found located, inShadow bool) {
		if content := found.element.ContentDocument(); content != nil {
			sections[content] = found.section
		}
		visit(found, inShadow)
	})
	for _, inner := range frames {
		sections[inner] = cmp.Or(sections[inner], sections[inner.Container.Doc], "/")
		walkSections(inner, func(found located, _ bool) { visit(located{element: found.element, section: sections[inner]}, true) })
	}
}
