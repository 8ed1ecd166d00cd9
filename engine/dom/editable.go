package dom

// ContentEditable is the state of n's own contenteditable attribute: "true", "plaintext-only", "false" or "inherit".
func (n *Node) ContentEditable() string {
	if state, present := n.LookupAttr("contenteditable"); present {
		switch state = Lower(state); state {
		case "":
			return "true"
		case "true", "plaintext-only", "false":
			return state
		}
	}
	return "inherit"
}

// StartsEditing reports whether n's own attribute makes it editable.
func (n *Node) StartsEditing() bool {
	state := n.ContentEditable()
	return state == "true" || state == "plaintext-only"
}

// Editable reports whether the nearest of n and its ancestors to say so makes n editable.
func (n *Node) Editable() bool {
	for n.Parent != nil && n.ContentEditable() == "inherit" {
		n = n.Parent
	}
	return n.StartsEditing()
}
