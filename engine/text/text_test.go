package text

import (
	"github.com/hesod/hesod/engine/dom"
	"github.com/hesod/hesod/engine/markup"
	"github.com/hesod/hesod/engine/style"
)

func parse(html string) *dom.Document {
	doc := markup.ParseDocument(html, nil, true)
	style.Of(doc).Scripting = true
	return doc
}
