package session

import (
	"net/http"
	"slices"
	"strings"

	"github.com/hesod/hesod/cassette"
	"github.com/hesod/hesod/internal/lazy"
	"github.com/hesod/hesod/internal/rawjson"
	"github.com/hesod/hesod/internal/weburl"
	"github.com/hesod/hesod/session/journal"
)

// noteNamed remembers an origin that the caller opens, if credentials go by that.
// A request's own From will not do: a page that reloads itself has none.
func (p *profile) noteNamed(st step) {
	if a := p.options.Access; st.verb.Navigates && (len(a.Credentials) > 0 || a.Basic != "") {
		if url := weburl.MustParse(rawjson.GetText(st.action.JSON, "url")); url.IsHTTP() && !slices.Contains(p.Named, url.Origin()) {
			p.Named = append(slices.Clip(p.Named), url.Origin())
		}
	}
}

// withAccess gives the transport for one flight, which adds what the session's access allows it.
func (p *profile) withAccess(network http.RoundTripper, f *flight, publicOnly bool) http.RoundTripper {
	t := &accessTransport{Access: p.options.Access, network: network}
	t.PublicProxy = publicOnly
	trusted, origin := t.CredentialOrigins, f.url.Origin()
	if len(trusted) == 0 {
		trusted = p.Named
	}
	// Another origin's script must not borrow the headers, though its links may.
	if !slices.Contains(trusted, origin) || f.From != "" && !f.Navigation && !slices.Contains(trusted, f.From) {
		t.Credentials = nil
	}
	if t.BasicOrigin != "" {
		trusted = []string{t.BasicOrigin}
	}
	if !slices.Contains(trusted, origin) || !f.Credentials {
		t.Basic = ""
	}
	return t
}

type accessTransport struct {
	journal.Access
	network http.RoundTripper
}

var basicChallenge = lazy.Regexp(`(?i)(^|,)\s*basic(\s|,|$)`)

// RoundTrip answers a challenge itself, so the page and the journal see only what came of that.
func (t *accessTransport) RoundTrip(original *http.Request) (*http.Response, error) {
	request := original.Clone(cassette.WithRoute(original.Context(), t.Route))
	for _, headers := range []map[string]string{t.Headers, t.Credentials} {
		for name, value := range headers {
			if jar := request.Header.Get(name); name == "Cookie" && jar != "" {
				value = jar + "; " + value
			}
			request.Header.Set(name, value)
		}
	}
	challenge, err := t.network.RoundTrip(request)
	if err != nil || t.Basic == "" || challenge.StatusCode != http.StatusUnauthorized || original.Header.Get("Authorization") != "" ||
		!basicChallenge().MatchString(strings.Join(challenge.Header.Values("WWW-Authenticate"), ",")) {
		return challenge, err
	}
	_ = challenge.Body.Close() // nobody reads it
	request = request.Clone(request.Context())
	request.Header.Set("Authorization", t.Basic)
	if request.GetBody != nil {
		if request.Body, err = request.GetBody(); err != nil {
			return nil, err
		}
	}
	response, err := t.network.RoundTrip(request)
	if set := challenge.Header["Set-Cookie"]; err == nil && set != nil {
		response.Header["Set-Cookie"] = slices.Concat(set, response.Header["Set-Cookie"])
	}
	return response, err
}

// CredentialsFollowCaller reports whether the options hold credentials for whatever origins the caller opens.
func (o Options) CredentialsFollowCaller() bool {
	a, err := o.readAccess()
	return err == nil && len(a.CredentialOrigins) == 0 && (len(a.Credentials) > 0 || a.Basic != "" && a.BasicOrigin == "")
}
