package pages

import (
	"cmp"
	"fmt"
	"reflect"
	"slices"
	"strings"

	"github.com/hesod/hesod/engine/dom"
	"github.com/hesod/hesod/engine/model"
	"github.com/hesod/hesod/engine/outline"
	"github.com/hesod/hesod/engine/text"
	"github.com/hesod/hesod/engine/window"
	"github.com/hesod/hesod/internal/fault"
)

const (
	// ViewBytes bounds a view. Some agent CLIs cut a tool's result at 10,000 bytes, after they have escaped it.
	ViewBytes = 8000
	// footerBytes is kept for the lines that say how to go on.
	footerBytes = 600
	// leastBody is what a view gives of the page however much else it has to say.
	leastBody = 2000
)

// Viewed is part of the results that can be given as text for a model.
type Viewed struct {
	View string `json:"view,omitempty" help:"Only when only names it: the page, or what the call changed, as compact text for a model."`
}

type viewer interface{ viewed() *Viewed }

func (v *Viewed) viewed() *Viewed { return v }

// Narrowing picks the part of a page that a read's view shows.
type Narrowing struct {
	Section string `json:"section,omitempty" help:"For view: only what is under the heading with this text."`
	Within  string `json:"ref,omitempty" help:"For view: only the element with this ref."`
}

// HasView reports whether the verb's result can have a view.
func (v *Verb) HasView() bool { return v.decoder.Result.Implements(reflect.TypeFor[viewer]()) }

// lastView is the outline of a window as its caller last had it.
type lastView struct {
	text  string
	given bool
}

// addView gives a result its view, if the caller asked for one.
func (c *call) addView(params Params, result any) error {
	holder, can := result.(viewer)
	if !can || !c.asks("view") {
		return nil
	}
	for _, typed := range c.typed {
		c.keepOut(typed.Text)
	}
	read, _ := params.(*ReadParams)
	notes, page := c.notes(result, read != nil && read.Cursor != ""), c.pageToOutline()
	room := max(ViewBytes-footerBytes-len(notes), leastBody)
	var body string
	var err error
	switch p := params.(type) {
	case *ReadParams:
		body, err = c.readView(page, p, room)
	case *FindParams:
		body, err = matchesView(page, result.(*FindResult), room), c.checkUnsplit()
	case Action, *WaitParams:
		body, err = c.changesView(page, room)
	default:
		body, err = c.readView(page, &ReadParams{}, room)
	}
	holder.viewed().View = strings.TrimSuffix(notes+body, "\n")
	return err
}

func (c *call) pageToOutline() *outline.Page {
	page := &outline.Page{Refs: model.ActionRefs(c.Window.Doc, c.Refs()), RefOf: c.RefOf, Conceals: takesSecret}
	if len(c.Hidden)+len(c.passwords) > 0 {
		page.Mask = c.hidden
	}
	return page
}

func (c *call) readView(page *outline.Page, p *ReadParams, room int) (string, error) {
	elements, err := c.scope(p.Selector)
	if p.Within != "" {
		elements = make([]*dom.Node, 1)
		elements[0], err = c.Resolve(p.Within)
	}
	if err == nil && p.Selector+p.Within != "" {
		err = c.checkUnsplit()
	}
	if err != nil {
		return "", err
	}
	lines := page.Of(elements...)
	if p.Section != "" {
		if lines = lines.Section(p.Section); lines == nil {
			return "", fault.Input("section_not_found", "no heading has the text `%s`", p.Section)
		}
	}
	whole, narrowed := lines.String(), p.Selector+p.Within+p.Section != ""
	// A later part says nothing of the earlier ones, so what has changed there is still news.
	if last := window.Part[lastView](c.Window); !narrowed && (p.Cursor == "" || !last.given) {
		*last = lastView{whole, true}
	}
	return firstPart(lines, whole, p.Cursor, cmp.Or(p.MaxBytes, room), narrowed)
}

// firstPart gives as much of an outline as there is room for, from a cursor on, and says how to get the rest.
func firstPart(lines outline.Outline, whole, cursor string, room int, narrowed bool) (string, error) {
	if whole == "" {
		return own("nothing is shown"), nil
	}
	part, next, err := cut(whole, cursor, room)
	part = outline.Disown(part)
	if err != nil || next == "" {
		return part, err
	}
	offset, _ := cursorOffset(next)
	again := ""
	if narrowed {
		again = " and the same other arguments"
	}
	part = ended(part) + own("%d more bytes: read with cursor %q%s", len(whole)-offset, next, again)
	if cursor == "" {
		part += laterSections(lines, offset)
	}
	return part, nil
}

// laterSections lists the highest headings from an offset on, as many as the footer holds.
func laterSections(lines outline.Outline, offset int) string {
	var later []outline.Line
	for _, line := range lines {
		if offset -= len(line.Text) + 1; offset < 0 && line.Heading != "" {
			later = append(later, line)
		}
	}
	slices.SortStableFunc(later, func(a, b outline.Line) int { return cmp.Compare(a.Level, b.Level) })
	list := ""
	for _, line := range later {
		// A heading is cut without a mark, so that it can be given back as it stands.
		entry := " " + outline.Quote(strings.TrimSuffix(outline.Clip(line.Heading, 50), "…"))
		if len(list)+len(entry) > footerBytes-150 {
			break
		}
		list += entry
	}
	if list == "" {
		return ""
	}
	return own("or with a section:%s", list)
}

func (c *call) changesView(page *outline.Page, room int) (string, error) {
	lines := page.Of(text.Root(c.Window.Doc))
	last, whole := window.Part[lastView](c.Window), lines.String()
	before := *last
	if *last = (lastView{whole, true}); before == *last {
		return own("nothing changed"), nil
	}
	if before.given {
		// Changes that outweigh a page which fits give way to it.
		changes := outline.Changes(before.text, whole)
		if len(changes) <= room && len(changes) < max(len(whole), leastBody) {
			return own("changes") + changes, nil
		} else if len(whole) > room {
			part, _, err := cut(changes, "", room)
			return own("changes") + ended(part) + own("more has changed: read the page"), err
		}
	}
	return firstPart(lines, whole, "", room, false)
}

func matchesView(page *outline.Page, found *FindResult, room int) string {
	var list strings.Builder
	list.WriteString(own("%d found", found.Count))
	for i, match := range found.Matches {
		line := outline.Clip(page.Tag(match.Element), leastBody) + "\n"
		if list.Len()+len(line) > room && i > 0 {
			list.WriteString(own("%d more: narrow the search", found.Count-i))
			break
		}
		list.WriteString(line)
	}
	return list.String()
}

func own(format string, args ...any) string { return outline.Own + fmt.Sprintf(format, args...) + "\n" }

func ended(part string) string { return strings.TrimRight(part, " \t\n") + "\n" }
