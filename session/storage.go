package session

import (
	"time"

	"github.com/hesod/hesod/engine/host"
	"github.com/hesod/hesod/internal/weburl"
	"github.com/hesod/hesod/session/cookies"
	"github.com/hesod/hesod/session/journal"
)

// storage holds local and session storage, and databases.
type storage = host.Areas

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
		p.storage.Apply(*w.Storage)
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
