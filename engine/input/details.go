package input

import (
	"golang.org/x/net/html/atom"

	"github.com/hesod/hesod/engine/dom"
)

func init() {
	dom.DefineBehavior(atom.Details, dom.Behavior{Inserted: detailsInserted, AttrChanged: detailsAttrChanged})
}

// IsSummary reports whether n is the summary that opens a details element.
func IsSummary(n *dom.Node) bool {
	return n.Tag == atom.Summary && n.Parent.Is(atom.Details) && n.Parent.FirstChildOf(atom.Summary) == n
}

func detailsInserted(details *dom.Node) {
	if !details.HasAttr("open") {
		return
	}
	if pendingToggles.Get(details) == nil {
		queueToggle(details, true) // it was open in the markup
	}
	if openInGroup(details) != nil {
		details.RemoveAttr("open")
	}
}

func detailsAttrChanged(c dom.AttrChange) {
	if c.Name != "open" || !c.Added && !c.Removed {
		return
	}
	queueToggle(c.Element, c.Added)
	if !c.Added {
		return
	}
	if other := openInGroup(c.Element); other != nil {
		other.RemoveAttr("open")
	}
}

var openDetails dom.Slot[*dom.Groups[string]] // on the root of a tree, by name

// openInGroup finds another open details element of the same name.
func openInGroup(details *dom.Node) *dom.Node {
	name := details.Attr("name")
	if name == "" {
		return nil
	}
	root := details.Root()
	groups := openDetails.Ensure(root)
	if *groups == nil {
		*groups = dom.GroupBy(root.LiveElements("name open", func(n *dom.Node) bool { return n.Tag == atom.Details }), openName)
	}
	for _, other := range (*groups).Of(name) {
		if other != details {
			return other
		}
	}
	return nil
}

func openName(details *dom.Node, names []string) []string {
	if details.HasAttr("open") {
		return append(names, details.Attr("name"))
	}
	return names
}
