// Package importmap resolves module specifiers by the HTML standard's import maps.
//
// A page may add several maps. A rule that exists is never replaced, and a
// specifier that has been resolved keeps its answer.
package importmap

import (
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/hesod/hesod/internal/weburl"
)

// Map is the merged import maps of one global scope. The zero value has no rules.
type Map struct {
	scopes   map[string]rules // by URL prefix; the top-level imports are under ""
	resolved map[[2]string]string
}

// rules maps specifiers and prefixes to addresses. A nil address blocks its key.
type rules map[string]*weburl.URL

// Add merges the text of an import map.
func (m *Map) Add(text, baseURL string) error {
	var document map[string]any
	if err := json.Unmarshal([]byte(text), &document); err != nil {
		return fmt.Errorf("invalid import map: %w", err)
	}
	imports, importsOK := object(document, "imports")
	scopes, scopesOK := object(document, "scopes")
	valid := document != nil && importsOK && scopesOK
	for prefix := range scopes {
		_, ok := object(scopes, prefix)
		valid = valid && ok
	}
	if !valid {
		return errors.New("invalid import map: it, its imports and its scopes must be JSON objects")
	}
	base, _ := weburl.Parse(baseURL, nil)
	m.merge("", imports, base)
	for _, prefix := range slices.Sorted(maps.Keys(scopes)) {
		if scope, err := weburl.Parse(prefix, base); err == nil {
			m.merge(scope.String(), scopes[prefix].(map[string]any), base)
		}
	}
	return nil
}

// object returns a member that must be an object if it is present.
func object(parent map[string]any, name string) (map[string]any, bool) {
	value, present := parent[name]
	member, ok := value.(map[string]any)
	return member, ok || !present
}

func (m *Map) merge(scope string, entries map[string]any, base *weburl.URL) {
	if m.scopes == nil {
		m.scopes = map[string]rules{}
	}
	if m.scopes[scope] == nil {
		m.scopes[scope] = rules{}
	}
	for _, written := range slices.Sorted(maps.Keys(entries)) {
		key := written
		if url := parseSpecifier(written, base); url != nil {
			key = url.String()
		}
		if _, exists := m.scopes[scope][key]; exists || key == "" {
			continue
		}
		text, _ := entries[written].(string)
		address := parseSpecifier(text, base)
		if address != nil && strings.HasSuffix(written, "/") && !strings.HasSuffix(address.String(), "/") {
			address = nil
		}
		m.scopes[scope][key] = address
	}
}

// parseSpecifier returns nil for a bare specifier.
func parseSpecifier(specifier string, base *weburl.URL) *weburl.URL {
	if !strings.HasPrefix(specifier, "/") && !strings.HasPrefix(specifier, "./") && !strings.HasPrefix(specifier, "../") {
		base = nil
	}
	url, err := weburl.Parse(specifier, base)
	if err != nil {
		return nil
	}
	return url
}

// Resolve returns the URL that specifier means in the script at referrer.
func (m *Map) Resolve(specifier, referrer string) (string, error) {
	key := [2]string{specifier, referrer}
	if url, ok := m.resolved[key]; ok {
		return url, nil
	}
	url := m.resolve(specifier, referrer)
	if url == nil {
		return "", fmt.Errorf("cannot resolve module specifier %q", specifier)
	}
	if m.resolved == nil {
		m.resolved = map[[2]string]string{}
	}
	m.resolved[key] = url.String()
	return url.String(), nil
}

func (m *Map) resolve(specifier, referrer string) *weburl.URL {
	base, _ := weburl.Parse(referrer, nil)
	asURL := parseSpecifier(specifier, base)
	if asURL != nil {
		specifier = asURL.String()
	}
	keys := prefixes(specifier)
	if asURL != nil && !isSpecial(asURL) {
		keys = keys[:1]
	}
	for _, scope := range append(prefixes(referrer), "") {
		for _, key := range keys {
			if address, ok := m.scopes[scope][key]; ok {
				return below(address, specifier[len(key):])
			}
		}
	}
	return asURL
}

func isSpecial(url *weburl.URL) bool {
	return slices.Contains([]string{"http", "https", "ws", "wss", "ftp", "file"}, url.Scheme())
}

// prefixes returns s and each start of it that ends in a slash, longest first.
func prefixes(s string) []string {
	all := []string{s}
	for i := len(s) - 2; i >= 0; i-- {
		if s[i] == '/' {
			all = append(all, s[:i+1])
		}
	}
	return all
}

// below resolves rest against address, and refuses to climb out of it.
func below(address *weburl.URL, rest string) *weburl.URL {
	if address == nil || rest == "" {
		return address
	}
	url, err := weburl.Parse(rest, address)
	if err != nil || !strings.HasPrefix(url.String(), address.String()) {
		return nil
	}
	return url
}
