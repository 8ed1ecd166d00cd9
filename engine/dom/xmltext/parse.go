// Package xmltext turns XML into dom nodes and back, with namespaces.
//
// Parsing is strict and does not validate. It reads no external entity. It
// knows those of XML, short plain ones that the doctype declares and, in XHTML,
// those of HTML 4.
package xmltext

import (
	"cmp"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"maps"
	"regexp"
	"strings"
	"sync"

	"github.com/hesod/hesod/engine/dom"
)

// Parse fills an empty document from source, or says why that is not well-formed.
func Parse(doc *dom.Document, source string) error {
	p := parser{root: doc.Root, context: doc.Root}
	if err := p.run(strings.TrimPrefix(source, "\uFEFF")); err != nil {
		return err
	}
	if doc.DocumentElement() == nil {
		return errors.New("the document is empty")
	}
	return nil
}

// ParseFragment parses source as the content of context, whose prefixes it may use.
func ParseFragment(context *dom.Node, source string) (*dom.Node, error) {
	p := parser{root: context.Doc.CreateFragment(), context: context}
	return p.root, p.run(source)
}

type parser struct {
	root, context *dom.Node
	open          []openElement
	entities      map[string]string
	// bound has each prefix's namespaces, the innermost last.
	bound map[string][]dom.Namespace
}

type openElement struct {
	element  *dom.Node
	declared []string
}

func (p *parser) run(source string) error {
	p.bound = map[string][]dom.Namespace{"xml": {dom.XML}, "xmlns": {dom.XMLNS}}
	decoder := xml.NewDecoder(strings.NewReader(source))
	// The source is already text, whatever its declaration says.
	decoder.CharsetReader = func(_ string, input io.Reader) (io.Reader, error) { return input, nil }
	p.entities = map[string]string{}
	if p.root.Doc.ContentType == "application/xhtml+xml" {
		maps.Copy(p.entities, xml.HTMLEntity)
	}
	decoder.Entity = p.entities
	for {
		rest := source[decoder.InputOffset():]
		token, err := decoder.RawToken()
		switch {
		case errors.Is(err, io.EOF) && len(p.open) > 0:
			return fmt.Errorf("element <%s> is not closed", p.open[len(p.open)-1].element.QualifiedName())
		case errors.Is(err, io.EOF):
			return nil
		case err == nil:
			err = p.take(token, rest)
		}
		if err != nil {
			return err
		}
	}
}

// take adds a token to the tree; source starts with its text.
func (p *parser) take(token xml.Token, source string) error {
	doc := p.root.Doc
	switch token := token.(type) {
	case xml.StartElement:
		return p.start(token)
	case xml.EndElement:
		return p.end(qualified(token.Name))
	case xml.CharData:
		if strings.HasPrefix(source, "<![CDATA[") {
			return p.add(doc.CreateData(dom.CDATASectionNode, "", string(token)))
		}
		if len(p.open) > 0 || p.root != doc.Root || dom.TrimSpace(string(token)) != "" {
			return p.add(doc.CreateText(string(token)))
		}
	case xml.Comment:
		return p.add(doc.CreateData(dom.CommentNode, "", string(token)))
	case xml.ProcInst:
		if token.Target != "xml" {
			return p.add(doc.CreateData(dom.ProcessingInstructionNode, token.Target, string(token.Inst)))
		}
	case xml.Directive:
		parts := doctypePattern().FindStringSubmatch(string(token))
		if parts == nil {
			return errors.New("invalid declaration")
		}
		for _, entity := range entityPattern().FindAllStringSubmatch(string(token), -1) {
			if value := unquote(entity[2]); len(value) <= maxEntityLength {
				p.entities[entity[1]] = value
			}
		}
		return p.add(doc.CreateDoctype(parts[1], unquote(parts[2]), unquote(parts[3]+parts[4])))
	}
	return nil
}

var doctypePattern = sync.OnceValue(func() *regexp.Regexp {
	const literal = `\s+("[^"]*"|'[^']*')`
	return regexp.MustCompile(`^DOCTYPE\s+([^\s\[]+)(?:\s+PUBLIC` + literal + literal + `|\s+SYSTEM` + literal + `)?\s*(?:\[|$)`)
})

// maxEntityLength bounds how much larger than its source a document can be.
const maxEntityLength = 256

var entityPattern = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`<!ENTITY\s+(\S+)\s+("[^"<&]*"|'[^'<&]*')`)
})

func unquote(literal string) string {
	if literal == "" {
		return ""
	}
	return literal[1 : len(literal)-1]
}

func qualified(name xml.Name) string {
	if name.Space == "" {
		return name.Local
	}
	return name.Space + ":" + name.Local
}

func (p *parser) add(n *dom.Node) error {
	if len(p.open) == 0 {
		return p.root.InsertBefore(n, nil)
	}
	parent := p.open[len(p.open)-1].element
	cmp.Or(parent.Content(), parent).Append(n)
	return nil
}

func (p *parser) resolve(prefix string) (dom.Namespace, error) {
	ns := p.context.LookupNamespace(prefix)
	if bound := p.bound[prefix]; len(bound) > 0 {
		ns = bound[len(bound)-1]
	}
	if ns == "" && prefix != "" {
		return "", fmt.Errorf("the prefix %q is not declared", prefix)
	}
	return ns, nil
}

func (p *parser) start(tag xml.StartElement) error {
	var declared []string
	attrs := make([]dom.Attr, len(tag.Attr))
	for i, attr := range tag.Attr {
		attrs[i] = dom.Attr{Name: qualified(attr.Name), Value: attr.Value}
		if strings.Contains(attr.Name.Local, ":") {
			return fmt.Errorf("%q is not a qualified name", attrs[i].Name)
		}
		if attrs[i].Name == "xmlns" || attr.Name.Space == "xmlns" {
			attrs[i].NS = dom.XMLNS
			prefix, _ := attrs[i].DeclaredPrefix()
			declared, p.bound[prefix] = append(declared, prefix), append(p.bound[prefix], dom.Namespace(attr.Value))
		}
	}
	seen := map[dom.Attr]bool{}
	for i, attr := range tag.Attr {
		var err error
		if attr.Name.Space != "" {
			if attrs[i].NS, err = p.resolve(attr.Name.Space); err != nil {
				return err
			}
		}
		key := dom.Attr{Name: attr.Name.Local, NS: attrs[i].NS}
		if seen[key] {
			return fmt.Errorf("the attribute %q is repeated", attrs[i].Name)
		}
		seen[key] = true
	}
	ns, err := p.resolve(tag.Name.Space)
	if err != nil {
		return err
	}
	element := p.root.Doc.CreatePrefixedElement(ns, tag.Name.Space, tag.Name.Local, attrs...)
	err = p.add(element)
	p.open = append(p.open, openElement{element, declared})
	return err
}

func (p *parser) end(name string) error {
	last := len(p.open) - 1
	if last < 0 || p.open[last].element.QualifiedName() != name {
		return fmt.Errorf("unexpected end tag </%s>", name)
	}
	for _, prefix := range p.open[last].declared {
		p.bound[prefix] = p.bound[prefix][:len(p.bound[prefix])-1]
	}
	p.open = p.open[:last]
	return nil
}
