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
	session.Naming
	session.Options
	// These change where traffic goes or what is kept, so ignoring them would mislead.
	Headers      json.RawMessage `json:"headers,omitempty" help:"Refused: not supported."`
	Proxy        json.RawMessage `json:"proxy,omitempty" help:"Refused: not supported."`
	StorageState json.RawMessage `json:"storage_state,omitempty" help:"Refused: not supported."`
}

type sessionRef struct {
	SessionID string `json:"session_id,omitempty" help:"A session's id or name (default: the connection's own session)."`
}

type forkParams struct {
	sessionRef
	session.Naming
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
		verb.Ordered[newSessionParams, session.Started](
			verb.Spec{Name: "session.new", Summary: "Start a session with its own cookies, storage and pages."},
			func(_ context.Context, p *newSessionParams) (verb.Job, error) {
				if p.Headers != nil || p.Proxy != nil || p.StorageState != nil {
					return nil, fault.Input("unsupported_option", "`headers`, `proxy` and `storage_state` are not supported")
				}
				return sessions.New(p.Naming, p.Options)
			}),
		verb.Ordered[forkParams, session.Started](
			verb.Spec{Name: "session.fork", Summary: "Start an independent copy of a session, pages and all."},
			func(ctx context.Context, p *forkParams) (verb.Job, error) {
				return sessions.Fork(ctx, p.SessionID, p.Naming)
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
