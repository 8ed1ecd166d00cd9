// Package cldr holds what each locale calls things and how it writes them.
//
// The facts are from the Unicode Common Locale Data Repository, © Unicode, Inc.,
// under the licence in LICENSE-UNICODE. The program in generate collects them by
// asking Chromium's Intl, so they come with ICU's inheritance and pattern matching
// already applied, and formatting is little more than filling in a [Pattern].
// The rules of time zones are the IANA database, which is in the public domain.
//
// A locale is one Brotli file. Each of its lines is a section: a name, a space
// and JSON. A section is decoded when it is first asked for, and is then shared
// by the whole process, so callers must not change it.
package cldr

import (
	"bufio"
	"bytes"
	"embed"
	"encoding/json"
	"fmt"
	"sync"

	"github.com/andybalholm/brotli"
)

//go:embed data/*.br
var files embed.FS

// Locale names a file of data.
type Locale string

// Default is the locale of a page that asks for none, or for none that is here.
const Default Locale = "en-US"

const root Locale = "root"

// Find returns the data for a canonical tag without extensions. A tag that only
// spells out or omits what is likely, as de-DE and zh do, has the same data.
func Find(tag string) (Locale, bool) {
	switch tag {
	case "en-US", "en-GB", "en-IN", "zh-CN", "zh-TW", "es-ES", "es-MX", "pt-BR",
		"ja", "de", "fr", "ru", "ko", "it", "nl", "pl", "tr", "ar", "hi", "id":
		return Locale(tag), true
	case "ja-JP", "de-DE", "fr-FR", "ru-RU", "ko-KR", "it-IT", "nl-NL", "pl-PL", "tr-TR", "hi-IN", "id-ID":
		return Locale(tag[:2]), true
	case "en":
		return "en-US", true
	case "es":
		return "es-ES", true
	case "pt":
		return "pt-BR", true
	case "zh", "zh-Hans", "zh-Hans-CN":
		return "zh-CN", true
	case "zh-Hant", "zh-Hant-TW":
		return "zh-TW", true
	}
	return "", false
}

// Language is the locale's first subtag.
func (l Locale) Language() string { return string(l[:2]) }

type sectionKey struct {
	locale Locale
	name   string
}

var sections sync.Map

func section[T any](locale Locale, name string) T {
	key := sectionKey{locale, name}
	if decoded, ok := sections.Load(key); ok {
		return decoded.(T)
	}
	var value T
	if err := decode(key, &value); err != nil {
		panic(fmt.Sprintf("cldr: the embedded %s of %s: %v", name, locale, err))
	}
	sections.Store(key, value)
	return value
}

func decode(key sectionKey, value any) error {
	file, err := files.Open("data/" + string(key.locale) + ".br")
	if err != nil {
		return err
	}
	for lines := bufio.NewReader(brotli.NewReader(file)); ; {
		line, err := lines.ReadBytes('\n')
		if err != nil {
			return err
		}
		if text, found := bytes.CutPrefix(line, []byte(key.name+" ")); found {
			return json.Unmarshal(text, value)
		}
	}
}
