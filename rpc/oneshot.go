package rpc

import (
	"context"
	"encoding/json"
	"io"
	"strings"

	"github.com/hesod/hesod/internal/cli"
	"github.com/hesod/hesod/internal/rawjson"
	"github.com/hesod/hesod/internal/verb"
	"github.com/hesod/hesod/plat"
	"github.com/hesod/hesod/receipts"
	"github.com/hesod/hesod/session"
	"github.com/hesod/hesod/session/pages"
)

// pageFlags are what a page verb takes on the command line beside its own params.
type pageFlags struct {
	URL string `json:"url" cli:"arg" required:"" help:"The page to open."`
	session.Options
	JS         bool `json:"js" cli:"name=js|js-fetch" help:"Run all of the page's scripts, which is the default."`
	BestEffort bool `json:"best_effort" help:"Exit 0 even if the result is not ok."`
}

type signedPageFlags struct {
	pageFlags
	plat.Signing
}

// OneShot runs page verbs from the command line, each as a short session:
// open the URL, do the verb, end. It is a cli.App's OnPage.
func OneShot(sessions *session.Manager) func(*verb.Verb) (any, func(context.Context, any) (any, error)) {
	return func(v *verb.Verb) (any, func(context.Context, any) (any, error)) {
		flags := &signedPageFlags{}
		call := func(ctx context.Context, params any) (any, error) {
			result, err := flags.call(ctx, sessions, v, params.(pages.Params))
			switch {
			case err != nil:
				return nil, err
			case v.Command.Signed:
				return flags.sign(result, verb.Notes(ctx))
			case flags.BestEffort:
				return cli.Tolerated(result), nil
			}
			return result, nil
		}
		if v.Command.Signed {
			return flags, call
		}
		return &flags.pageFlags, call
	}
}

func (f *pageFlags) call(ctx context.Context, sessions *session.Manager, v *verb.Verb, params pages.Params) (json.RawMessage, error) {
	if err := pages.Check(params); err != nil {
		return nil, err
	}
	scripts, err := takeScripts(ctx, params)
	if err != nil {
		return nil, err
	}
	ctx, disconnect := sessions.Connect(ctx, f.Options)
	defer disconnect()
	if open, isOpen := params.(*pages.OpenParams); isOpen {
		open.InjectScripts = scripts
	} else {
		load := &pages.NavigateParams{URL: f.URL, Injection: pages.Injection{InjectScripts: scripts}, Common: pages.Common{Only: []string{"ok"}}}
		if v.Name != "wait" { // its timeout is for the waiting
			load.Timeout = params.Shared().Timeout
		}
		if _, err := sessions.Call(ctx, "navigate", load); err != nil {
			return nil, err
		}
	}
	if action, ok := params.(pages.Action); ok {
		action.Acting().Full = true // there is no later call to read the page with
	}
	result, err := sessions.Call(ctx, v.Name, params)
	if err != nil {
		return nil, err
	}
	// heso's click and fill commands give true where its methods give an object.
	bare := (v.Name == "click" || v.Name == "fill") && rawjson.Get(result, "result") != nil
	result = rawjson.Filter(result, func(key string) bool { return key != "page_id" && (key != "result" || !bare) })
	if bare {
		result = rawjson.With(result, "result", true)
	}
	return result, nil
}

// takeScripts moves the scripts to inject out of params, reading those given as @FILE.
func takeScripts(ctx context.Context, params pages.Params) (scripts []string, err error) {
	injecting, ok := params.(interface{ Injected() *pages.Injection })
	if !ok {
		return nil, nil
	}
	scripts, injecting.Injected().InjectScripts = injecting.Injected().InjectScripts, nil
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
	return scripts, nil
}

func (f *signedPageFlags) sign(result json.RawMessage, notes io.Writer) (*plat.Plat, error) {
	p, err := plat.Parse(result)
	if err != nil {
		return nil, err
	}
	return p, f.Apply(p, notes)
}
