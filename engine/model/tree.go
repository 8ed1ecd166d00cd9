package model

import (
	"slices"
	"strings"

	"golang.org/x/net/html/atom"

	"github.com/hesod/hesod/engine/dom"
	"github.com/hesod/hesod/internal/fault"
)

// Tree is a page's text, arranged under its headings.
type Tree struct {
	URL         string   `json:"url"`
	Title       string   `json:"title"`
	Description *string  `json:"description" help:"The page's meta description, or else the start of its first paragraph, or null."`
	Root        *Section `json:"root" help:"The section / that holds all others."`
}

// Entry is a section without its text and children.
type Entry struct {
	Path       string  `json:"path" help:"What ls and cat take."`
	Slug       string  `json:"slug" help:"The last part of the path."`
	Heading    *string `json:"heading" help:"Null for the root."`
	Level      int     `json:"level" help:"That of the heading, or 0 for the root."`
	Summary    string  `json:"summary" help:"The heading and the start of the text."`
	ByteCount  int     `json:"byte_count" help:"The size of the text up to the next heading."`
	ChildCount int     `json:"child_count" help:"How many sections are directly below it."`
}

// Section is a heading, the text up to the next one, and the sections below it.
type Section struct {
	Entry
	Intro    string     `json:"intro" help:"The text up to the next heading."`
	Children []*Section `json:"children"`
}

// BuildTree reads the body, less its navigation and the page's own header and footer.
func BuildTree(doc *dom.Document) *Tree {
	b := treeBuilder{headings: newHeadings(), body: doc.Body()}
	if b.body != nil {
		b.read(b.body)
	}
	b.endIntro(b.current())
	return &Tree{URL: doc.URL.String(), Title: Title(doc), Description: Description(doc), Root: b.open[0]}
}

// List gives the sections directly below a path.
func (t *Tree) List(path string) ([]Entry, error) {
	section, err := t.find(path)
	if err != nil {
		return nil, err
	}
	entries := make([]Entry, len(section.Children))
	for i, child := range section.Children {
		entries[i] = child.Entry
	}
	return entries, nil
}

// Content gives the text between a section's heading and the next one.
func (t *Tree) Content(path string) (string, error) {
	section, err := t.find(path)
	if err != nil {
		return "", err
	}
	return section.Intro, nil
}

func (t *Tree) find(path string) (*Section, error) {
	section := t.Root
	for slug := range strings.FieldsFuncSeq(strings.TrimSpace(path), func(r rune) bool { return r == '/' }) {
		i := slices.IndexFunc(section.Children, func(child *Section) bool { return child.Slug == slug })
		if i < 0 {
			return nil, fault.New("path_not_found", "no section at path `%s`", path)
		}
		section = section.Children[i]
	}
	return section, nil
}

type treeBuilder struct {
	headings
	body *dom.Node
	// intro has the texts since the last heading. They are joined at once, since that may be all of a large page.
	intro []string
}

func (b *treeBuilder) read(n *dom.Node) {
	switch section := b.current(); {
	case n.IsText():
		b.intro = append(b.intro, n.Data)
	case isOpaque(n), n.Tag == atom.Nav, n.Parent == b.body && (n.Tag == atom.Header || n.Tag == atom.Footer):
	case b.startSection(n):
		b.endIntro(section)
	default:
		for child := range n.FlatChildren() {
			b.read(child)
		}
	}
}

func (b *treeBuilder) endIntro(section *Section) {
	size := 0
	for _, text := range b.intro {
		size += len(text) + 1
	}
	var joined strings.Builder
	joined.Grow(size)
	for _, text := range b.intro {
		for word := range strings.FieldsSeq(text) {
			if joined.Len() > 0 {
				joined.WriteByte(' ')
			}
			joined.WriteString(word)
		}
	}
	section.setIntro(joined.String())
	b.intro = b.intro[:0]
}

func (s *Section) setIntro(intro string) {
	s.Intro, s.ByteCount, s.Summary = intro, len(intro), clip(intro, 100)
	if s.Heading != nil && intro != "" {
		s.Summary = *s.Heading + " — " + s.Summary
	} else if s.Heading != nil {
		s.Summary = *s.Heading
	}
}
