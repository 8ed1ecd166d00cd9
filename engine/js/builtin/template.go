package builtin

import (
	"github.com/dop251/goja"

	"github.com/hesod/hesod/engine/js/native"
)

// templateProgram makes, for each site of a tagged template, a tag that returns
// its arguments with the first array of strings that it saw. It keeps those by site.
var templateProgram = native.Program(`() => {
	const strings = { __proto__: null }, tags = { __proto__: null };
	const remembering = site => (...list) => (list[0] = strings[site] ??= list[0], list);
	return { strings, template: site => tags[site] ??= remembering(site) };
}`)

func (b *Builtins) templateSupport() *goja.Object {
	if b.templates == nil {
		b.templates = b.load(templateProgram)
	}
	return b.templates
}
