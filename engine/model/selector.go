package model

import (
	"slices"
	"strconv"
	"strings"

	"golang.org/x/net/html/atom"

	"github.com/hesod/hesod/engine/dom"
	"github.com/hesod/hesod/internal/lazy"
)

// Selector is a CSS selector that only n matches in its tree: the one that
// heso derives if that is unique, else a path down from the nearest unique id.
func Selector(n *dom.Node) string {
	root, keys := n.Root(), identifyingAttrs(n)
	// Case is ignored, since ids in quirks mode and types always are matched so.
	ids, alike := map[string]int{}, 0
	for el := n; el.IsElement(); el = el.Parent {
		if id := el.Attr("id"); id != "" {
			ids[dom.Lower(id)] = 0
		}
	}
	for el := range root.DeepElements() {
		id := dom.Lower(el.Attr("id"))
		if count, wanted := ids[id]; wanted {
			ids[id] = count + 1
		}
		if el.Name == n.Name && !slices.ContainsFunc(keys, func(key string) bool { return !strings.EqualFold(el.Attr(key), n.Attr(key)) }) {
			alike++
		}
	}
	var steps []string
	for el := n; el.IsElement(); el = el.Parent {
		if id := el.Attr("id"); plainIdentifier().MatchString(id) && ids[dom.Lower(id)] == 1 {
			steps = append(steps, "#"+id)
			break
		}
		if el == n && alike == 1 && typeSelector(n) != "*" {
			return attrSelector(n, keys)
		}
		steps = append(steps, childSelector(el))
	}
	slices.Reverse(steps)
	return strings.Join(steps, " > ")
}

var (
	plainIdentifier = lazy.Regexp(`^-?[A-Za-z_][A-Za-z0-9_-]*$`)
	stringEscaper   = strings.NewReplacer(`\`, `\\`, `"`, `\"`, "\n", `\a `, "\r", `\d `, "\f", `\c `)
)

// identifyingAttrs names those of n's attributes that heso's selector uses.
func identifyingAttrs(n *dom.Node) (keys []string) {
	switch n.Tag {
	case atom.A:
		keys = []string{"href"}
	case atom.Input, atom.Button, atom.Select, atom.Textarea:
		keys = []string{"type", "name"}
	case atom.Form:
		keys = []string{"action"}
	}
	return slices.DeleteFunc(keys, func(key string) bool { return n.Attr(key) == "" })
}

func attrSelector(n *dom.Node, keys []string) string {
	selector := n.Name
	for _, key := range keys {
		selector += "[" + key + `="` + stringEscaper.Replace(n.Attr(key)) + `"]`
	}
	return selector
}

func typeSelector(n *dom.Node) string {
	if plainIdentifier().MatchString(n.Name) {
		return n.Name
	}
	return "*"
}

func childSelector(n *dom.Node) string {
	if n == n.Doc.DocumentElement() {
		return ":root"
	}
	position := 1
	for sibling := n.PrevSibling; sibling != nil; sibling = sibling.PrevSibling {
		if sibling.IsElement() {
			position++
		}
	}
	step := typeSelector(n) + ":nth-child(" + strconv.Itoa(position) + ")"
	if !n.Parent.IsElement() {
		// The top of a shadow tree has no element to start from.
		step += ":not(* > *)"
	}
	return step
}
