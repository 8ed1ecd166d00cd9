package style

import (
	"github.com/hesod/hesod/engine/css"
	"github.com/hesod/hesod/engine/dom"
	"github.com/hesod/hesod/internal/weburl"
)

// maxImports bounds both the sheets that a document fetches through @import and those that one tree applies.
const maxImports = 512

// Imports fetches what the sheet of a style or link element imports, and what those sheets do in turn.
func (s *Styles) Imports(el *dom.Node) {
	rewritten(el) // the caller may have heard of a change first
	o := ownerOf(el)
	for _, sheet := range o.parsed() {
		s.fetchImports(sheet, o.url)
	}
}

func (s *Styles) fetchImports(from *sheet, base *weburl.URL) {
	for item := range from.head() {
		_, url := s.resolveImport(item, base)
		if url == nil || s.Fetch == nil || len(s.imported) >= maxImports {
			continue
		}
		key := url.WithoutFragment()
		if _, asked := s.imported[key]; asked {
			continue
		}
		if s.imported == nil {
			s.imported = map[string]*sheet{}
		}
		s.imported[key] = nil
		s.Fetch(url, func(source string) {
			arrived := sheetOf(source)
			s.imported[key] = arrived
			s.importsArrived++
			s.sheetsChanged()
			s.fetchImports(arrived, url)
		})
	}
}

// resolveImport gives a nil URL unless item is an @import rule that applies. A nil base is the document's.
func (s *Styles) resolveImport(item css.Item, base *weburl.URL) (css.Import, *weburl.URL) {
	if item.Name != "import" {
		return css.Import{}, nil
	}
	rule, ok := css.ParseImport(item.Prelude)
	if !ok || !rule.Applies || rule.URL == "" {
		return rule, nil
	}
	if base == nil {
		base = s.doc.BaseURL()
	}
	url, err := weburl.Parse(rule.URL, base)
	if err != nil {
		return rule, nil
	}
	return rule, url
}
