package session

import (
	"maps"
	"slices"
	"time"

	"github.com/hesod/hesod/engine/host"
	"github.com/hesod/hesod/internal/weburl"
	"github.com/hesod/hesod/session/cookies"
	"github.com/hesod/hesod/session/journal"
)

// storage holds local and session storage, by area and key.
type storage map[string]map[string]string

func (s storage) read(area string) (items []host.Item) {
	for _, key := range slices.Sorted(maps.Keys(s[area])) {
		items = append(items, host.Item{Key: key, Value: s[area][key]})
	}
	return items
}

func (s storage) apply(change host.Change) {
	switch {
	case change.Key == nil:
		delete(s, change.Area)
	case change.Value == nil:
		delete(s[change.Area], *change.Key)
	case s[change.Area] == nil:
		s[change.Area] = map[string]string{*change.Key: *change.Value}
	default:
		s[change.Area][*change.Key] = *change.Value
	}
}

// apply makes one change to the cookies or the storage.
func (p *profile) apply(w journal.Write) {
	if c := w.Cookie; c != nil {
		if url, err := weburl.Parse(c.URL, nil); err == nil && url.IsHTTP() {
			p.jar.Set(cookies.Context{
				URL: url, Now: time.UnixMilli(c.At), Script: c.Script, CrossSite: c.CrossSite, TopLevelNavigation: c.Navigation,
			}, string(c.Line))
		}
	}
	if w.Storage != nil {
		p.storage.apply(*w.Storage)
	}
}

// scriptCookies lists what script at a URL may read.
func (p *profile) scriptCookies(address string, crossSite bool) (visible []host.Cookie) {
	url, err := weburl.Parse(address, nil)
	if err != nil || !url.IsHTTP() {
		return nil
	}
	for _, c := range p.jar.Get(cookies.Context{URL: url, Now: time.UnixMilli(p.Now), Script: true, CrossSite: crossSite}) {
		visible = append(visible, host.Cookie{Name: c.Name, Value: c.Value, Domain: c.Domain, Path: c.Path, HostOnly: c.HostOnly})
	}
	return visible
}
