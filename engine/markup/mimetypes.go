package markup

import (
	"strings"

	"github.com/hesod/hesod/engine/dom"
)

// ScriptType says from a script's attributes whether it is "classic", "module", "importmap" or only "data".
func ScriptType(attr func(name string) (string, bool)) string {
	kind, typed := attr("type")
	if language, _ := attr("language"); !typed && language != "" {
		kind = "text/" + language
	}
	switch essence := dom.Lower(dom.TrimSpace(kind)); {
	case kind == "" || IsJavaScriptType(essence):
		return "classic"
	case essence == "module" || essence == "importmap":
		return essence
	}
	return "data"
}

// IsJavaScriptType reports whether a MIME type, in lower case and without parameters, names JavaScript.
func IsJavaScriptType(essence string) bool {
	switch kind, subtype, _ := strings.Cut(essence, "/"); subtype {
	case "javascript", "ecmascript", "x-javascript", "x-ecmascript":
		return kind == "text" || kind == "application"
	case "jscript", "livescript", "javascript1.0", "javascript1.1", "javascript1.2", "javascript1.3", "javascript1.4", "javascript1.5":
		return kind == "text"
	}
	return false
}

// IsXMLType reports whether a document of this MIME type is XML.
func IsXMLType(mime string) bool {
	return mime == "text/xml" || mime == "application/xml" || strings.HasSuffix(mime, "+xml")
}
