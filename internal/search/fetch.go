package search

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"net/http"
	"slices"
	"strings"
	"time"

	"github.com/hesod/hesod/cassette"
	"github.com/hesod/hesod/engine/fetch"
	"github.com/hesod/hesod/internal/fault"
	"github.com/hesod/hesod/internal/retry"
	"github.com/hesod/hesod/internal/version"
	"github.com/hesod/hesod/internal/weburl"
)

const (
	mostRetries   = 3
	mostRedirects = 5
	largestReply  = 4 << 20
	// patience is how long the other engines' results are kept waiting for one page's turn and Retry-After.
	patience = 30 * time.Second
	// browserAgent is for the engines that serve only browsers.
	browserAgent = "Mozilla/5.0 (X11; Linux x86_64; rv:140.0) Gecko/20100101 Firefox/140.0"
)

// fetch gets an answer that is worth reading, and asks again while it may get a better one.
func (s *Searcher) fetch(ctx context.Context, from *source, asked *request) (answer cassette.Answer, failure *Failure) {
	host, left, timeouts := from.base.Host(), patience, 0
	for attempt := 0; ; attempt++ {
		wait, granted := s.pacer.await(ctx, host, left)
		if left -= wait; !granted {
			failure = cmp.Or(failure, &Failure{Code: rateLimited, Cause: "throttled", Message: "it was not asked"})
			failure.RetryAfter = wait.Milliseconds()
			failure.Message += fmt.Sprintf("; it may be asked again in %v", wait.Round(time.Second))
			return answer, failure
		}
		switch answer = from.send(ctx, asked); {
		case answer.Err != nil:
			failure = &Failure{Code: rateLimited, Cause: answer.Err.Code, Message: plain(answer.Err.Message, longestTitle)}
			if !slices.Contains([]string{fault.Timeout, cassette.DNS, cassette.ConnectionRefused, cassette.FetchFailed}, failure.Cause) {
				failure.Code = configError
				return answer, failure
			}
			if failure.Cause == fault.Timeout {
				timeouts++
			}
		case retry.Transient(answer.Status):
			failure = badStatus(rateLimited, answer.Status)
			if rest, ok := retry.After(answer.Header("retry-after"), time.Now()); ok {
				s.pacer.hold(host, rest)
				failure.RetryAfter = rest.Milliseconds()
			}
			if wall := (reply{Answer: answer}).commonChallenge(); wall != nil {
				wall.HTTPStatus, wall.RetryAfter = answer.Status, failure.RetryAfter
				return answer, wall
			}
		default:
			return answer, nil
		}
		// A timeout is too dear to sit through four times.
		if attempt == mostRetries || timeouts == 2 || retry.Sleep(ctx, retry.Backoff(attempt)) != nil {
			return answer, failure
		}
	}
}

// send makes one request, and follows its redirects within the engine's own site.
func (s *source) send(ctx context.Context, asked *request) cassette.Answer {
	if s.query.Timeout > 0 {
		var cancel context.CancelFunc
		ctx, cancel = context.WithTimeout(ctx, s.query.Timeout)
		defer cancel()
	}
	location, form, reach := strings.TrimRight(s.base.WithoutFragment(), "/?")+asked.path, "", s.reach
	if asked.post {
		form = asked.params.Encode()
	} else if len(asked.params) > 0 {
		location += "?" + asked.params.Encode()
	}
	url := s.base
	for range mostRedirects + 1 {
		var err error
		if url, err = weburl.Parse(location, url); err != nil || !url.IsHTTP() || site(url) != site(s.base) {
			return cassette.Answer{Err: fault.New("redirect", "it redirected to another site")}
		}
		req, err := s.newRequest(cassette.WithReach(ctx, reach), url, form, asked.keys)
		if err != nil {
			return cassette.Answer{Err: fault.New("invalid_url", "its URL cannot be requested")}
		}
		answer := cassette.Exchange(s.query.Network, req)
		if len(answer.Body) > largestReply {
			return cassette.Answer{Err: fault.New(cassette.ResponseTooLarge, "its reply is over %d MiB", largestReply>>20)}
		}
		if location = answer.Header("location"); answer.Status/100 != 3 || location == "" {
			return answer
		}
		if answer.Status < http.StatusTemporaryRedirect {
			form = ""
		}
		if !answer.Private {
			reach = cassette.PublicOnly
		}
	}
	return cassette.Answer{Err: fault.New("redirect", "it redirected more than %d times", mostRedirects)}
}

func site(url *weburl.URL) string { return weburl.RegistrableDomain(url.Hostname()) }

// newRequest is a POST if there is a form.
func (s *source) newRequest(ctx context.Context, url *weburl.URL, form string, keys http.Header) (*http.Request, error) {
	req, err := http.NewRequestWithContext(ctx, http.MethodGet, fetch.WithoutCredentials(url).WithoutFragment(), strings.NewReader(form))
	if err != nil {
		return nil, err
	}
	// Wikimedia's policy asks a program to name itself, and say where to find its makers.
	agent, accept := "hesod/"+version.Release+" (https://github.com/hesod/hesod)", "application/json"
	if s.scraped {
		agent, accept = browserAgent, "text/html"
	}
	req.Header = http.Header{"User-Agent": {cmp.Or(s.query.UserAgent, agent)}, "Accept": {accept}, "Accept-Language": {"en-US,en;q=0.5"}}
	if form != "" {
		req.Method = http.MethodPost
		req.Header.Set("Content-Type", "application/x-www-form-urlencoded")
		req.Header.Set("Referer", url.Origin()+"/")
	}
	if url.Origin() == s.base.Origin() {
		maps.Copy(req.Header, keys)
		if fetch.HasCredentials(s.base) {
			req.Header.Set("Authorization", fetch.BasicAuthorization(s.base))
		}
	}
	return req, nil
}
