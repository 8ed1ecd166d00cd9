package rpc

import (
	"context"
	"encoding/json"

	"github.com/hesod/hesod/internal/fault"
	"github.com/hesod/hesod/internal/verb"
	"github.com/hesod/hesod/plat"
	"github.com/hesod/hesod/session"
)

type newSessionParams struct {
	Name string `json:"name,omitempty" help:"A name that calls may give in place of the id."`
	session.Options
	// These change where traffic goes or what is kept, so ignoring them would mislead.
	Headers      json.RawMessage `json:"headers,omitempty" help:"Refused: not supported."`
	Proxy        json.RawMessage `json:"proxy,omitempty" help:"Refused: not supported."`
	StorageState json.RawMessage `json:"storage_state,omitempty" help:"Refused: not supported."`
	Persist      bool            `json:"persist,omitempty" help:"Refused: not supported."`
}

type sessionRef struct {
	SessionID string `json:"session_id,omitempty" help:"A session's id or name (default: the connection's own session)."`
}

type sessionList struct {
	Sessions []session.Info `json:"sessions"`
}

type sessionClosed struct {
	Closed bool `json:"closed"`
}

type stampSessionParams struct {
	sessionRef
	Path string `json:"path,omitempty" help:"Write the plat to this file, and give only its path and hash."`
	plat.Signing
}

type stampedFile struct {
	Path     string `json:"path"`
	PlatHash string `json:"plat_hash"`
}

// sessionVerbs are all Ordered, so that a client may send a session's calls without waiting for session.new.
func sessionVerbs(sessions *session.Manager) verb.Table {
	return verb.Table{
		verb.Ordered[newSessionParams, sessionRef](
			verb.Spec{Name: "session.new", Summary: "Start a session with its own cookies, storage and pages."},
			func(_ context.Context, p *newSessionParams) (verb.Job, error) {
				if p.Headers != nil || p.Proxy != nil || p.StorageState != nil || p.Persist {
					return nil, fault.Input("unsupported_option", "`headers`, `proxy`, `storage_state` and `persist` are not supported")
				}
				id, err := sessions.New(p.Name, p.Options)
				return answered(sessionRef{id}), err
			}),
		verb.Ordered[struct{}, sessionList](
			verb.Spec{Name: "session.list", Summary: "List the sessions and their pages."},
			func(context.Context, *struct{}) (verb.Job, error) { return answered(sessionList{sessions.List()}), nil }),
		verb.Ordered[sessionRef, sessionClosed](
			verb.Spec{Name: "session.close", Summary: "End a session, once its earlier calls are done."},
			func(ctx context.Context, p *sessionRef) (verb.Job, error) {
				closing, err := sessions.Close(ctx, p.SessionID)
				return func() (any, error) { return sessionClosed{true}, closing() }, err
			}),
		verb.Ordered[stampSessionParams, *plat.Plat](
			verb.Spec{Name: "session.stamp", Summary: "Give the session so far as a signed plat."},
			func(ctx context.Context, p *stampSessionParams) (verb.Job, error) {
				return sessions.StampSession(ctx, p.SessionID, p.finish)
			}),
	}
}

func answered(result any) verb.Job { return func() (any, error) { return result, nil } }

func (p *stampSessionParams) finish(stamped *plat.Plat) (any, error) {
	if err := p.Apply(stamped, nil); err != nil || p.Path == "" {
		return stamped, err
	}
	return stampedFile{p.Path, stamped.StatedHash()}, stamped.WriteFile(p.Path)
}
