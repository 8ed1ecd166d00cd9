// Package session keeps browsing sessions: each has its own cookies, storage
// and pages, and a journal from which it can be made again.
//
// A [Manager] holds the sessions of a daemon and gives the verbs that act on
// them. Every page verb becomes one step: it is routed to the group of pages
// that it names, carried out there, and journaled with all that it sent and
// received. The session is that group's host, the engine's only way out.
//
// What lies beyond the host is a world. The live one is the network and the
// clock. A replay is the same session in another world, which answers from a
// plat; nothing else tells the two apart.
package session

import (
	"context"
	"encoding/json"
	"fmt"
	"slices"
	"sync"

	"github.com/hesod/hesod/internal/fault"
	"github.com/hesod/hesod/internal/rawjson"
	"github.com/hesod/hesod/internal/verb"
	"github.com/hesod/hesod/plat"
	"github.com/hesod/hesod/session/cookies"
	"github.com/hesod/hesod/session/journal"
	"github.com/hesod/hesod/session/pages"
)

// mostPages is how many pages a session keeps; the oldest goes first, as in heso.
const mostPages = 32

// Session is one browser profile. Its calls run one at a time, in the order they were admitted.
type Session struct {
	id, name string
	options  journal.Options
	world    world
	queue    queue

	jar     *cookies.Jar
	storage storage
	groups  []*group
	// current is the default page, or "".
	current                         string
	pagesMade, groupsMade, requests int

	steps []*journal.Step
	// now is the real time as the journal has it, in Unix milliseconds.
	now int64

	mu      sync.Mutex
	listing Info
}

func newSession(options journal.Options, w world) *Session {
	return &Session{options: options, world: w, jar: cookies.New(), storage: storage{}}
}

// step is a call on a page verb, ready to be journaled.
type step struct {
	verb   *pages.Verb
	params pages.Params
	action plat.Action
}

// newStep makes the step of a call. Its action is what a plan would have to say.
func newStep(v *pages.Verb, params pages.Params) (step, error) {
	params.Shared().SessionID = ""
	encoded, err := pages.Marshal(params)
	return step{v, params, plat.Action{Verb: v.Name, JSON: rawjson.With(encoded, "verb", v.Name)}}, err
}

// do carries out one step and journals it, whatever its outcome.
func (s *Session) do(ctx context.Context, st step) *journal.Step {
	entry := &journal.Step{Action: st.action, At: s.world.now()}
	s.steps, s.now = append(s.steps, entry), entry.At
	result, err := s.perform(ctx, st, entry)
	if entry.Result = result; err != nil {
		entry.Err = fault.From(err)
	}
	entry.URLAfter = entry.URLBefore
	if _, page := s.find(s.frontPage(st)); page != nil {
		entry.URLAfter = page.URL
	}
	s.publish()
	return entry
}

// frontPage is the page that a step left the caller on.
func (s *Session) frontPage(st step) string {
	if g, _ := s.find(st.params.Shared().PageID); g != nil && !g.has(s.current) {
		return st.params.Shared().PageID
	}
	return s.current
}

func (s *Session) perform(ctx context.Context, st step, entry *journal.Step) (json.RawMessage, error) {
	id := st.params.Shared().PageID
	if id == "" {
		id = s.current
	}
	g, page := s.find(id)
	if page != nil {
		entry.URLBefore = page.URL
	}
	open, _ := st.params.(*pages.OpenParams)
	switch {
	case st.verb.Navigates && (g == nil || open != nil && open.NewTab != nil && *open.NewTab):
		return s.performInNewPage(ctx, st, entry)
	case st.verb.Navigates && g.lost():
		s.drop(g, id)
		g = s.newGroup(id)
	case st.verb.Name == "close" && (g == nil || g.lost()):
		s.drop(g, id)
		return pages.Marshal(pages.CloseResult{Closed: g != nil})
	case g == nil && id == "":
		return nil, fault.New("no_active_page", "no active page: call `open` first")
	case g == nil:
		return nil, fault.Input("page_not_found", "no page_id `%s`", id)
	case g.lost():
		return nil, fault.New("page_lost", "the document at %s was lost (%s); cookies and storage are kept, so navigate to go on", page.URL, g.loss).
			With("url", page.URL)
	}
	return s.performIn(ctx, g, id, st, entry)
}

func (s *Session) performInNewPage(ctx context.Context, st step, entry *journal.Step) (json.RawMessage, error) {
	previous, id := s.current, s.newPageID()
	g := s.newGroup(id)
	s.current = id
	result, err := s.performIn(ctx, g, id, st, entry)
	if err != nil && len(g.pages) == 1 && g.pages[0].URL == "about:blank" {
		s.drop(g, id)
		s.current = previous
	}
	for s.pageCount() > mostPages {
		s.dropGroup(s.groups[0])
	}
	return result, err
}

func (s *Session) performIn(ctx context.Context, g *group, id string, st step, entry *journal.Step) (json.RawMessage, error) {
	known := g.pages
	reply := g.call(ctx, id, st, entry)
	for _, page := range g.pages {
		if !slices.ContainsFunc(known, func(old pages.PageInfo) bool { return old.ID == page.ID }) {
			s.current = page.ID // a new window is the default until it closes
		}
	}
	if len(g.pages) == 0 {
		s.dropGroup(g)
	}
	if owner, _ := s.find(s.current); owner == nil {
		s.current = ""
		if len(g.pages) > 0 {
			s.current = g.pages[len(g.pages)-1].ID
		}
	}
	if s.current == "" && st.verb.Navigates && g.has(id) {
		s.current = id
	}
	if reply.Err != nil {
		return nil, reply.Err
	}
	return reply.Result, nil
}

func (s *Session) newPageID() string {
	s.pagesMade++
	return fmt.Sprintf("p%d", s.pagesMade)
}

func (s *Session) find(id string) (*group, *pages.PageInfo) {
	for _, g := range s.groups {
		for i := range g.pages {
			if g.pages[i].ID == id {
				return g, &g.pages[i]
			}
		}
	}
	return nil, nil
}

func (s *Session) pageCount() (count int) {
	for _, g := range s.groups {
		count += len(g.pages)
	}
	return count
}

// drop forgets a page that has no document to unload; g may be nil.
func (s *Session) drop(g *group, id string) {
	if g == nil {
		return
	}
	g.pages = slices.DeleteFunc(slices.Clone(g.pages), func(page pages.PageInfo) bool { return page.ID == id })
	if len(g.pages) == 0 {
		s.dropGroup(g)
	}
	if s.current == id {
		s.current = ""
	}
}

func (s *Session) dropGroup(g *group) {
	g.release()
	s.groups = slices.DeleteFunc(s.groups, func(other *group) bool { return other == g })
}

// release ends the session's pages and requests.
func (s *Session) release() {
	for _, g := range s.groups {
		g.release()
	}
	s.groups = nil
}

// timeLimit is how long a step may take in real time; 0 is for ever.
func (st step) timeLimit() verb.Millis {
	if wait, ok := st.params.(*pages.WaitParams); ok {
		return wait.Limit() + pages.DefaultTimeout
	}
	if limit := st.params.Shared().Timeout; limit != nil {
		return *limit
	}
	return pages.DefaultTimeout
}
