package storagestate

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"reflect"
	"slices"
	"time"
	"unicode/utf8"

	"github.com/hesod/hesod/engine/host"
	"github.com/hesod/hesod/internal/fault"
	"github.com/hesod/hesod/internal/rawjson"
	"github.com/hesod/hesod/internal/verb"
	"github.com/hesod/hesod/internal/weburl"
	"github.com/hesod/hesod/session/cookies"
	"github.com/hesod/hesod/session/journal"
)

// Import is what a file comes to.
type Import struct {
	Writes []journal.Write
	// Warnings name each entry that was left out or changed.
	Warnings []string

	now time.Time
	// jar shows what a session will make of the cookies so far, and added counts those that should be in it.
	jar   *cookies.Jar
	added map[[3]string]bool
}

type file struct {
	Cookies []json.RawMessage `json:"cookies"`
	Origins []json.RawMessage `json:"origins"`
}

// Read checks a file's text. An error names the entry, and never quotes a value.
func Read(text []byte, now time.Time) (*Import, error) {
	im := &Import{now: now, jar: cookies.New(), added: map[[3]string]bool{}}
	var f file
	if err := checkSyntax(text); err != nil {
		return nil, err
	}
	if err := im.decode(bytes.TrimSpace(text), "storage_state", &f); err != nil {
		return nil, err
	}
	if f.Cookies == nil && f.Origins == nil && len(im.Warnings) > 0 {
		return nil, mistake("storage_state", "it has neither `cookies` nor `origins`")
	}
	for i, entry := range f.Cookies {
		if err := im.addCookie(entry, fmt.Sprintf("storage_state.cookies[%d]", i)); err != nil {
			return nil, err
		}
	}
	if evicted := len(im.added) - len(im.jar.All(now)); evicted > 0 {
		im.warn("storage_state.cookies", "%d are left out, being more than a browser keeps", evicted)
	}
	for i, entry := range f.Origins {
		if err := im.addOrigin(entry, fmt.Sprintf("storage_state.origins[%d]", i)); err != nil {
			return nil, err
		}
	}
	return im, nil
}

func checkSyntax(text []byte) error {
	if !utf8.Valid(text) {
		return mistake("storage_state", "it is not UTF-8, or UTF-16 with a byte order mark")
	}
	if syntax, ok := errors.AsType[*json.SyntaxError](json.Unmarshal(text, new(json.RawMessage))); ok {
		return mistake("storage_state", "it is not JSON: see line %d", 1+bytes.Count(text[:syntax.Offset], []byte("\n")))
	}
	return nil
}

func mistake(entry, format string, args ...any) error {
	return fault.Input("invalid_storage_state", "%s: %s", entry, fmt.Sprintf(format, args...))
}

func (im *Import) warn(entry, format string, args ...any) {
	im.Warnings = append(im.Warnings, entry+": "+fmt.Sprintf(format, args...))
}

// decode reads an object into a struct, and warns of each member that has no place there.
func (im *Import) decode(raw json.RawMessage, entry string, into any) error {
	if err := verb.DecodeValue(raw, into, entry); err != nil {
		return fault.Input("invalid_storage_state", "%s", fault.From(err).Message)
	}
	if rawjson.KindOf(raw) != rawjson.Object {
		return mistake(entry, "it must be an object")
	}
	fields := verb.Fields(reflect.TypeOf(into))
	for key, value := range rawjson.Members(raw) {
		known := slices.ContainsFunc(fields, func(f verb.Field) bool { return f.Name == string(key) })
		if !known && !slices.Contains([]string{"null", "[]", "{}"}, string(value)) {
			im.warn(entry, "`%s` is not supported, and is ignored", key)
		}
	}
	return nil
}

func (im *Import) addOrigin(raw json.RawMessage, entry string) error {
	var o Origin
	if err := im.decode(raw, entry, &o); err != nil {
		return err
	}
	url, err := weburl.Parse(o.Origin, nil)
	if err != nil || !url.IsHTTP() {
		return mistake(entry, "`origin` must be like https://example.com")
	}
	for _, item := range o.LocalStorage {
		im.Writes = append(im.Writes, journal.Write{Storage: &host.Change{Area: localArea + url.Origin(), Key: &item.Name, Value: &item.Value}})
	}
	return nil
}
