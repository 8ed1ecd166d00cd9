package markup

import (
	"slices"
	"strings"

	"github.com/hesod/hesod/engine/dom"
)

type doctypeFields struct {
	name, publicID, systemID string
	wellFormed               bool
}

// parseDoctype reads what follows "<!DOCTYPE", with its ">" if it has one.
func parseDoctype(s string) (d doctypeFields) {
	s, closed := strings.CutSuffix(s, ">")
	s = s[skipSpace(s, 0):]
	end := strings.IndexFunc(s, dom.IsSpace)
	if end < 0 {
		end = len(s)
	}
	d.name, s = dom.Lower(s[:end]), s[skipSpace(s, end):]
	switch {
	case s == "":
		d.wellFormed = closed
	case hasPrefixFold(s, "public"):
		d.publicID, s, d.wellFormed = cutQuoted(s[len("public"):])
		if d.wellFormed && s != "" {
			d.systemID, _, d.wellFormed = cutQuoted(s)
		}
	case hasPrefixFold(s, "system"):
		d.systemID, _, d.wellFormed = cutQuoted(s[len("system"):])
	}
	return d
}

// cutQuoted takes a quoted string, and the space around it, from the front of s.
func cutQuoted(s string) (quoted, rest string, closed bool) {
	if s = s[skipSpace(s, 0):]; s == "" || s[0] != '"' && s[0] != '\'' {
		return "", "", false
	}
	quoted, rest, closed = strings.Cut(s[1:], s[:1])
	return quoted, rest[skipSpace(rest, 0):], closed
}

func (d doctypeFields) mode() dom.Mode {
	public := dom.Lower(d.publicID)
	startsWith := func(prefix string) bool { return strings.HasPrefix(public, prefix) }
	looseHTML4 := startsWith("-//w3c//dtd html 4.01 frameset//") || startsWith("-//w3c//dtd html 4.01 transitional//")
	switch {
	case !d.wellFormed, d.name != "html", looseHTML4 && d.systemID == "",
		public == "-//w3o//dtd w3 html strict 3.0//en//", public == "-/w3c/dtd html 4.0 transitional/en", public == "html",
		dom.Lower(d.systemID) == "http://www.ibm.com/data/dtd/v11/ibmxhtml1-transitional.dtd",
		slices.ContainsFunc(quirkyPublicIDs, startsWith):
		return dom.Quirks
	case looseHTML4, startsWith("-//w3c//dtd xhtml 1.0 frameset//"), startsWith("-//w3c//dtd xhtml 1.0 transitional//"):
		return dom.LimitedQuirks
	}
	return dom.NoQuirks
}

var quirkyPublicIDs = []string{
	"+//silmaril//dtd html pro v0r11 19970101//",
	"-//advasoft ltd//dtd html 3.0 aswedit + extensions//", "-//as//dtd html 3.0 aswedit + extensions//",
	"-//ietf//dtd html 2.0 level 1//", "-//ietf//dtd html 2.0 level 2//",
	"-//ietf//dtd html 2.0 strict level 1//", "-//ietf//dtd html 2.0 strict level 2//",
	"-//ietf//dtd html 2.0 strict//", "-//ietf//dtd html 2.0//", "-//ietf//dtd html 2.1e//",
	"-//ietf//dtd html 3.0//", "-//ietf//dtd html 3.2 final//", "-//ietf//dtd html 3.2//", "-//ietf//dtd html 3//",
	"-//ietf//dtd html level 0//", "-//ietf//dtd html level 1//", "-//ietf//dtd html level 2//", "-//ietf//dtd html level 3//",
	"-//ietf//dtd html strict level 0//", "-//ietf//dtd html strict level 1//",
	"-//ietf//dtd html strict level 2//", "-//ietf//dtd html strict level 3//",
	"-//ietf//dtd html strict//", "-//ietf//dtd html//",
	"-//metrius//dtd metrius presentational//",
	"-//microsoft//dtd internet explorer 2.0 html strict//", "-//microsoft//dtd internet explorer 2.0 html//",
	"-//microsoft//dtd internet explorer 2.0 tables//", "-//microsoft//dtd internet explorer 3.0 html strict//",
	"-//microsoft//dtd internet explorer 3.0 html//", "-//microsoft//dtd internet explorer 3.0 tables//",
	"-//netscape comm. corp.//dtd html//", "-//netscape comm. corp.//dtd strict html//",
	"-//o'reilly and associates//dtd html 2.0//", "-//o'reilly and associates//dtd html extended 1.0//",
	"-//o'reilly and associates//dtd html extended relaxed 1.0//",
	"-//softquad software//dtd hotmetal pro 6.0::19990601::extensions to html 4.0//",
	"-//softquad//dtd hotmetal pro 4.0::19971010::extensions to html 4.0//",
	"-//spyglass//dtd html 2.0 extended//", "-//sq//dtd html 2.0 hotmetal + extensions//",
	"-//sun microsystems corp.//dtd hotjava html//", "-//sun microsystems corp.//dtd hotjava strict html//",
	"-//w3c//dtd html 3 1995-03-24//", "-//w3c//dtd html 3.2 draft//", "-//w3c//dtd html 3.2 final//",
	"-//w3c//dtd html 3.2//", "-//w3c//dtd html 3.2s draft//",
	"-//w3c//dtd html 4.0 frameset//", "-//w3c//dtd html 4.0 transitional//",
	"-//w3c//dtd html experimental 19960712//", "-//w3c//dtd html experimental 970421//",
	"-//w3c//dtd w3 html//", "-//w3o//dtd w3 html 3.0//",
	"-//webtechs//dtd mozilla html 2.0//", "-//webtechs//dtd mozilla html//",
}
