package dom

// transfer says what becomes of a range's contents. Extracting is both.
type transfer struct{ keep, remove bool }

// CloneContents copies what is in the range into a fragment.
func (r *Range) CloneContents() (*Node, error) { return r.transfer(transfer{keep: true}) }

// ExtractContents moves what is in the range into a fragment.
func (r *Range) ExtractContents() (*Node, error) {
	return r.transfer(transfer{keep: true, remove: true})
}

// DeleteContents removes what is in the range.
func (r *Range) DeleteContents() {
	_, _ = r.transfer(transfer{remove: true}) // only keeping a doctype can fail
}

func (r *Range) transfer(how transfer) (*Node, error) {
	bounds := r.Bounds()
	fragment := bounds.Start.Node.Doc.CreateFragment()
	if bounds.Collapsed() {
		return fragment, nil
	}
	first, whole, _ := bounds.parts()
	for _, n := range whole {
		if how.keep && n.Type == DoctypeNode {
			return nil, hierarchyError("The range contains a doctype.")
		}
	}
	rest := bounds.Start
	if first != nil {
		rest = first.After()
	}
	how.run(bounds, fragment)
	if how.remove && rest.Check() == nil {
		r.Select(rest, rest)
	}
	return fragment, nil
}

// parts divides the common ancestor's children that the range touches: those
// that hold its start and its end, if any do, and those wholly between.
func (r StaticRange) parts() (first *Node, whole []*Node, last *Node) {
	common := r.CommonAncestor()
	from, stop := r.Start.child(), r.End.child()
	if r.Start.Node != common {
		first = common.childToward(r.Start.Node)
		from = first.NextSibling
	}
	if r.End.Node != common {
		last = common.childToward(r.End.Node)
		stop = last
	}
	for n := from; n != stop; n = n.NextSibling {
		whole = append(whole, n)
	}
	return first, whole, last
}

func (how transfer) run(r StaticRange, into *Node) {
	if n := r.Start.Node; n == r.End.Node && n.IsCharacterData() {
		offset, count := r.within(n)
		if how.keep {
			into.Append(n.Doc.CreateData(n.Type, n.Name, n.Substring(offset, count)))
		}
		if how.remove {
			n.ReplaceData(offset, count, "")
		}
		return
	}
	first, whole, last := r.parts()
	if first != nil {
		how.runWithin(first, StaticRange{Start: r.Start, End: Point{first, first.Length()}}, into)
	}
	for _, n := range whole {
		switch {
		case !how.keep:
			n.Remove()
		case how.remove:
			into.Append(n)
		default:
			into.Append(n.Clone(n.Doc, true))
		}
	}
	if last != nil {
		how.runWithin(last, StaticRange{Start: Point{last, 0}, End: r.End}, into)
	}
}

// runWithin transfers a part of n, under a copy of n.
func (how transfer) runWithin(n *Node, r StaticRange, into *Node) {
	if how.keep && !n.IsCharacterData() {
		shell := n.Clone(n.Doc, false)
		into.Append(shell)
		into = shell
	}
	how.run(r, into)
}

// InsertNode puts node at the start of the range, splitting text if need be.
func (r *Range) InsertNode(node *Node) error {
	start := r.Start()
	parent, before := start.Node, start.child()
	if start.Node.IsText() {
		parent, before = start.Node.Parent, start.Node
	}
	if parent == nil || start.Node == node {
		return hierarchyError("Nodes may not be inserted here.")
	}
	if err := parent.checkInsertion(node, before, nil); err != nil {
		return err
	}
	if start.Node.IsText() {
		before = start.Node.SplitText(start.Offset)
	}
	if before == node {
		before = node.NextSibling
	}
	node.Remove()
	end := Point{parent, parent.Length()}
	if before != nil {
		end = before.Before()
	}
	if node.Type == FragmentNode {
		end.Offset += node.Length()
	} else {
		end.Offset++
	}
	if err := parent.InsertBefore(node, before); err != nil {
		return err
	}
	// An inserted script may have changed the tree again.
	if r.Bounds().Collapsed() && end.Check() == nil {
		r.SetEnd(end)
	}
	return nil
}

// SurroundContents moves what is in the range into wrapper, and puts that in its place.
func (r *Range) SurroundContents(wrapper *Node) error {
	if first, _, last := r.Bounds().parts(); first != nil && !first.IsText() || last != nil && !last.IsText() {
		return Throw("InvalidStateError", "The range has partially selected a non-Text node.")
	}
	if wrapper.Type == DocumentNode || wrapper.Type == DoctypeNode || wrapper.Type == FragmentNode {
		return Throw("InvalidNodeTypeError", "The node provided cannot surround contents.")
	}
	contents, err := r.ExtractContents()
	if err != nil {
		return err
	}
	wrapper.ReplaceAll(nil)
	if err := r.InsertNode(wrapper); err != nil {
		return err
	}
	if err := wrapper.InsertBefore(contents, nil); err != nil {
		return err
	}
	return r.SelectNode(wrapper)
}

// CheckParent fails if n has no parent, and so no point before or after it.
func (n *Node) CheckParent() error {
	if n.Parent == nil {
		return Throw("InvalidNodeTypeError", "The given node has no parent.")
	}
	return nil
}

// SelectNode makes the range hold just n.
func (r *Range) SelectNode(n *Node) error {
	if err := n.CheckParent(); err != nil {
		return err
	}
	r.Select(n.Before(), n.After())
	return nil
}
