package dom

import (
	"strings"

	"golang.org/x/net/html/atom"

	"github.com/hesod/hesod/internal/weburl"
)

// Mode is a document's quirks mode.
type Mode uint8

// The quirks modes.
const (
	NoQuirks Mode = iota
	LimitedQuirks
	Quirks
)

// Document owns a tree and makes its nodes.
type Document struct {
	// Root is the document's own node.
	Root *Node
	URL  *weburl.URL
	// XML says that this is not an HTML document, so names keep their case.
	XML         bool
	ContentType string
	// Encoding is the standard's name for the encoding, such as "UTF-8".
	Encoding   string
	Mode       Mode
	ReadyState string
	// Focused is the element that has focus, if any.
	Focused *Node
	// Hovered is the element that the pointer was last moved to, if any.
	Hovered *Node
	// Version grows with every change to a node of this document, so that
	// anything derived from the tree can tell when it is stale.
	Version uint64
	// View is the window that shows this document; nil if there is none.
	View View
	// Definitions is nil until script has defined a custom element.
	Definitions Definitions
	// Constructing counts the custom elements that the parser is making, during which script may not write to it.
	Constructing int
	// Container is the element whose frame shows this document, if any, and Containers those in it that show one.
	Container  *Node
	Containers []*Node
	// InheritedBase is the base URL of the document that made this one, if its own URL is about:blank or about:srcdoc.
	InheritedBase *weburl.URL
	// MostNodes bounds the connected nodes, unless it is 0. One more panics with a
	// fault, which no script can catch, and leaves the document beyond use.
	MostNodes      int64
	connectedNodes int64

	// These grow as Version does, but only with lists of children, with class attributes, and with ids and names.
	shapeVersion, classVersion, nameVersion uint64
	// stateChanges is how much of Version is owed to ChangeState.
	stateChanges uint64
	// hasCursors says that a range or an iterator has been in this document; recording, an Observer.
	hasCursors, recording bool

	watchers []*Watcher
	// followers are the lists that are kept up to date.
	followers []*ElementList
	ids       idIndex
	bases     []*Node
	inert     *Document
	nodes     []Node
}

// View is what a document needs from its window.
type View interface {
	EventTarget
	// Timestamp is the time for an event made now, in milliseconds.
	Timestamp() float64
	// RunHandler runs an on… attribute's script.
	RunHandler(handler *RawHandler, e *Event)
	// Activation gives what a click on n does, or nil if it does nothing.
	Activation(n *Node, click *Event) Activation
}

var aboutBlank = weburl.MustParse("about:blank")

// NewDocument makes an empty HTML document; a nil url means about:blank.
func NewDocument(url *weburl.URL) *Document {
	if url == nil {
		url = aboutBlank
	}
	d := &Document{URL: url, ContentType: "text/html", Encoding: "UTF-8", ReadyState: "complete"}
	d.Root = &Node{Type: DocumentNode, Doc: d, connected: true}
	return d
}

// inertDocument owns the content of this document's templates.
func (d *Document) inertDocument() *Document {
	if d.inert == nil {
		d.inert = NewDocument(nil)
		if d.XML {
			d.inert.XML, d.inert.ContentType = true, d.ContentType
		}
		d.inert.inert = d.inert
	}
	return d.inert
}

// DocumentElement is the root element, or nil.
func (d *Document) DocumentElement() *Node { return d.Root.FirstChild.ElementOnward() }

// Head is the head element, or nil.
func (d *Document) Head() *Node { return d.Root.FirstChildOf(atom.Html).FirstChildOf(atom.Head) }

// Body is the body or frameset element, or nil.
func (d *Document) Body() *Node {
	html := d.Root.FirstChildOf(atom.Html)
	if body := html.FirstChildOf(atom.Body); body != nil {
		return body
	}
	return html.FirstChildOf(atom.Frameset)
}

// TitleElement is the first title element, or nil.
func (d *Document) TitleElement() *Node {
	for n := range d.Root.Elements() {
		if n.Tag == atom.Title {
			return n
		}
	}
	return nil
}

// Title is the title element's text, with white space collapsed.
func (d *Document) Title() string {
	if title := d.TitleElement(); title != nil {
		return strings.Join(Tokens(title.ChildText()), " ")
	}
	return ""
}

// NewXMLDocument makes an empty XML document; a nil url means about:blank.
func NewXMLDocument(url *weburl.URL, contentType string) *Document {
	d := NewDocument(url)
	d.XML, d.ContentType = true, contentType
	return d
}

// Doctype is the document's doctype, or nil.
func (d *Document) Doctype() *Node {
	c := d.Root.FirstChild
	for c != nil && c.Type != DoctypeNode {
		c = c.NextSibling
	}
	return c
}

// ChangeState notes a change that no markup shows: to focus, the pointer, or what a control holds.
func (d *Document) ChangeState() {
	d.Version++
	d.stateChanges++
}

// MarkupVersion grows as Version does, but not with ChangeState.
func (d *Document) MarkupVersion() uint64 { return d.Version - d.stateChanges }
