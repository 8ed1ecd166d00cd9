package rpc

import (
	"cmp"
	"context"
	"encoding/json"
	"strings"

	"github.com/hesod/hesod/internal/cli"
	"github.com/hesod/hesod/internal/fault"
	"github.com/hesod/hesod/internal/rawjson"
	"github.com/hesod/hesod/internal/verb"
	"github.com/hesod/hesod/receipts"
	"github.com/hesod/hesod/session"
	"github.com/hesod/hesod/session/pages"
)

// sessionFlags are what every page verb takes on the command line beside its own params.
type sessionFlags struct {
	Session string `json:"session" help:"Act in the persisted session of this name, which opening a URL makes if there is none."`
	session.Options
	JS         bool `json:"js" cli:"name=js|js-fetch" help:"Run all of the page's scripts, which is the default."`
	BestEffort bool `json:"best_effort" help:"Exit 0 even if the result is not ok. If scripts cannot finish, read and wait go on without them."`
}

// pageFlags are those of a verb that can be given a page to open first.
type pageFlags struct {
	URL string `json:"url" cli:"arg" required:"" help:"The page to open. With --session, leave it out to act on the page as it is."`
	sessionFlags
}

// Waives tells a URL from the ref or the outline path that may come first without one.
func (f *pageFlags) Waives(word string) (optional, fits bool) {
	return f.Session != "", !strings.HasPrefix(word, "@") && !strings.HasPrefix(word, "/")
}

// OneShot runs page verbs from the command line: open the URL, do the verb, end.
// The session is a short one unless --session names one. It is a cli.App's OnPage.
func OneShot(sessions *session.Manager) func(*verb.Verb) (any, func(context.Context, any) (any, error)) {
	return func(v *verb.Verb) (any, func(context.Context, any) (any, error)) {
		flags := &signedPageFlags{}
		call := func(ctx context.Context, params any) (any, error) {
			result, err := flags.run(ctx, sessions, v, params.(pages.Params))
			if flags.rescue(ctx, v, params.(pages.Params), err) {
				return flags.run(ctx, sessions, v, params.(pages.Params))
			}
			return result, err
		}
		switch {
		case v.Command.Signed:
			return flags, call
		case v.Command.OnPage:
			return &flags.pageFlags, call
		}
		return &flags.sessionFlags, call
	}
}

func (f *signedPageFlags) run(ctx context.Context, sessions *session.Manager, v *verb.Verb, params pages.Params) (any, error) {
	if v.Command.Signed {
		return f.signed(ctx, sessions, v, params)
	}
	result, err := f.call(ctx, sessions, v, params)
	switch {
	case err != nil && fault.From(err).Code == "path_not_found":
		return nil, fault.New("path_not_found", "%s failed: %v", v.Name, err) // heso's words
	case err != nil:
		return nil, err
	case f.BestEffort:
		return cli.Tolerated(withCrash(result, f.crash)), nil
	}
	return result, nil
}

// steps gives a command's navigation, if it needs one before its verb, and readies the verb's params.
func (f *pageFlags) steps(ctx context.Context, v *verb.Verb, params pages.Params) (load *pages.NavigateParams, err error) {
	switch {
	case v.Command.InSession && f.Session == "":
		return nil, fault.Input(fault.MissingArg, "`%s` needs --session NAME", v.Name)
	case !v.Command.InSession && !v.Command.OnPage && f.URL == "":
		return nil, fault.Input(fault.MissingArg, "missing URL")
	}
	injection, err := readScripts(ctx, params)
	if err != nil {
		return nil, err
	}
	shared := params.Shared()
	shared.SessionID = f.Session
	if open, isOpen := params.(*pages.OpenParams); isOpen && f.Session != "" {
		open.NewTab = new(false) // no flag could name the old tab again
	}
	if action, ok := params.(pages.Action); ok {
		action.Acting().Full = f.Session == "" // there is no later call to read the page with
	}
	if v.Command.OnPage && (f.URL != "" || f.Session == "") {
		load = &pages.NavigateParams{URL: f.URL, Injection: *injection, Common: pages.Common{SessionID: f.Session, JSTimeout: shared.JSTimeout, Only: []string{"ok"}}}
		if *injection = (pages.Injection{}); v.Name != "wait" { // its timeout is for the waiting
			load.Timeout = shared.Timeout
		}
		err = pages.Check(load)
	}
	return load, cmp.Or(pages.Check(params), err)
}

func (f *pageFlags) call(ctx context.Context, sessions *session.Manager, v *verb.Verb, params pages.Params) (_ json.RawMessage, err error) {
	load, err := f.steps(ctx, v, params)
	if err == nil && f.Session != "" && load == nil && !pages.Find(v.Name).Navigates {
		err = sessions.Check(ctx, f.Session) // a new one would have no page, so the name is likely mistyped
	}
	if err == nil && f.Session != "" {
		err = sessions.Resume(ctx, f.Session, f.Options)
	}
	if err != nil {
		return nil, err
	}
	if !session.Connected(ctx) {
		var disconnect func()
		ctx, disconnect = sessions.Connect(ctx, f.Options)
		defer disconnect()
		defer func() { err = cmp.Or(sessions.Finish(ctx), err) }()
	}
	if read, isRead := params.(*pages.ReadParams); isRead && read.Since != "" && f.Session == "" {
		if err := sessions.Recall(ctx, read.Since); err != nil {
			return nil, err
		}
	}
	if load != nil {
		if _, err := sessions.Call(ctx, "navigate", load); err != nil {
			return nil, err
		}
	}
	result, err := sessions.Call(ctx, v.Name, params)
	if err == nil && f.Session == "" {
		if hash := rawjson.GetText(result, "content_hash"); hash != "" {
			err = sessions.Remember(ctx, hash)
		}
	}
	if err != nil {
		return nil, err
	}
	// heso's click and fill commands give true where its methods give an object.
	if (v.Name == "click" || v.Name == "fill") && rawjson.Get(result, "result") != nil {
		return rawjson.With(rawjson.Without(result, "page_id", "result"), "result", true), nil
	}
	return rawjson.Without(result, "page_id"), nil
}

// readScripts gives the params' scripts to inject, with those given as @FILE read.
func readScripts(ctx context.Context, params any) (*pages.Injection, error) {
	injecting, ok := params.(interface{ Injected() *pages.Injection })
	if !ok {
		return &pages.Injection{}, nil
	}
	scripts := injecting.Injected().InjectScripts
	for i, script := range scripts {
		if path, isFile := strings.CutPrefix(script, "@"); isFile {
			data, err := readPath(ctx, path)
			if err == nil {
				data, err = receipts.DecodeText(data)
			}
			if err != nil {
				return nil, err
			}
			scripts[i] = string(data)
		}
	}
	return injecting.Injected(), nil
}
