package session

import (
	"maps"
	"slices"

	"github.com/hesod/hesod/session/pages"
)

// Info describes a session in a list.
type Info struct {
	ID        string           `json:"session_id"`
	Name      string           `json:"name,omitempty"`
	Persisted bool             `json:"persist" help:"It is kept on disk until it is closed."`
	Asleep    bool             `json:"asleep" help:"It holds no page in memory. Steps and pages are not known of one that this daemon has never called."`
	Steps     int              `json:"steps" help:"How many calls it has journaled."`
	Pages     []pages.PageInfo `json:"pages" help:"Its open tabs and windows."`
}

// List describes the sessions, oldest first, and then those that are only on disk.
func (m *Manager) List() []Info {
	stored := m.stored()
	m.mu.Lock()
	defer m.mu.Unlock()
	list := []Info{}
	for _, s := range m.sessions {
		s.mu.Lock()
		list = append(list, s.listing)
		s.mu.Unlock()
	}
	for _, path := range slices.Sorted(maps.Keys(stored)) {
		if header := stored[path]; m.byKey[header.ID] == nil && m.closing[path] == nil {
			list = append(list, Info{ID: header.ID, Name: header.Name, Persisted: true, Asleep: true, Pages: []pages.PageInfo{}})
		}
	}
	return list
}

// publish brings the listing up to date, so that listing never waits for a call.
func (s *Session) publish() {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.listing.Asleep = true
	if s.profile == nil {
		return
	}
	s.listing.Steps, s.listing.Pages = s.Steps, []pages.PageInfo{}
	for _, g := range s.groups {
		s.listing.Pages, s.listing.Asleep = append(s.listing.Pages, g.Pages...), s.listing.Asleep && g.runner == nil
	}
	s.hideInPages(s.listing.Pages)
}
