package pages

import (
	"cmp"
	"fmt"
	"regexp"
	"strings"

	"github.com/hesod/hesod/engine/loop"
	"github.com/hesod/hesod/engine/text"
	"github.com/hesod/hesod/internal/fault"
	"github.com/hesod/hesod/internal/verb"
)

// DefaultTimeout bounds a request or a wait whose call gives no timeout.
const DefaultTimeout verb.Millis = 30_000

const (
	defaultIdleWindow = 500
	// longestWait stands for a timeout of 0: a day on the page's clock.
	longestWait = 24 * 3600_000
)

// WaitParams are the params of wait: exactly one condition.
type WaitParams struct {
	SelectorExists string       `json:"selector_exists,omitempty" help:"Until a CSS selector matches."`
	TextContains   string       `json:"text_contains,omitempty" help:"Until the text contains this, white space collapsed."`
	URLMatches     string       `json:"url_matches,omitempty" help:"Until the URL matches a regular expression."`
	NetworkIdle    bool         `json:"network_idle,omitempty" help:"Until no request has been in flight for the idle window."`
	IdleWindow     *verb.Millis `json:"idle_window_ms,omitempty" help:"The idle window (default 500ms)."`
	Time           *verb.Millis `json:"time_ms,omitempty" help:"Until this much time has passed on the page's clock."`
	Injection
	Common
}

// WaitResult is the result of wait.
type WaitResult struct {
	OK          bool          `json:"ok" help:"The condition came to hold."`
	Condition   string        `json:"condition" help:"What was waited for, in words."`
	ElapsedMS   int64         `json:"elapsed_ms" help:"On the page's clock."`
	WallElapsed int64         `json:"wall_elapsed_ms_unsafe,omitempty" help:"Real time, which no plat holds."`
	Error       string        `json:"error,omitempty" help:"timeout, if the condition never held."`
	URL         string        `json:"url"`
	Pending     *loop.Pending `json:"pending,omitempty" help:"After a timeout: what the page was still waiting for."`
	Status
	Downloaded
	Viewed
}

// Limit is how long to wait.
func (p *WaitParams) Limit() verb.Millis {
	switch {
	case p.Time != nil && (p.Timeout == nil || *p.Timeout == 0 || *p.Timeout > *p.Time):
		return *p.Time
	case p.Timeout == nil:
		return DefaultTimeout
	case *p.Timeout == 0:
		return longestWait
	}
	return *p.Timeout
}

func (p *WaitParams) check() error {
	given := 0
	for _, isGiven := range []bool{p.SelectorExists != "", p.TextContains != "", p.URLMatches != "", p.NetworkIdle, p.Time != nil} {
		if isGiven {
			given++
		}
	}
	if given != 1 {
		return fault.Input(fault.InvalidArgument, "give exactly one of `selector_exists`, `text_contains`, `url_matches`, `network_idle` and `time_ms`")
	}
	if _, err := regexp.Compile(p.URLMatches); err != nil {
		return fault.Input(fault.InvalidArgument, "`url_matches`: %v", err)
	}
	return nil
}

// condition gives the condition's description and its test.
func (c *call) condition(p *WaitParams, start int64) (string, func() bool, error) {
	clock := c.Group.Loop
	switch {
	case p.SelectorExists != "":
		_, err := c.Exists(p.SelectorExists)
		return "selector-exists " + p.SelectorExists, func() bool {
			exists, _ := c.Exists(p.SelectorExists)
			return c.checkSearch(p.SelectorExists, false) != nil || exists
		}, err
	case p.TextContains != "":
		want, tested := text.Collapse(p.TextContains), ""
		return "text-contains " + p.TextContains, func() bool {
			now := c.Text()
			if now == tested {
				return false
			}
			tested = now
			return strings.Contains(text.Collapse(c.hidden(now)), want)
		}, nil
	case p.URLMatches != "":
		pattern, err := regexp.Compile(p.URLMatches)
		return "url-matches " + p.URLMatches, func() bool { return pattern.MatchString(c.masked(c.URL())) }, err
	case p.NetworkIdle:
		window := int64(defaultIdleWindow)
		if p.IdleWindow != nil {
			window = int64(*p.IdleWindow)
		}
		return fmt.Sprintf("network-idle (idle-window=%dms)", window), func() bool {
			idleAt := max(start, clock.LastResponse()) + window
			clock.WakeAt(idleAt)
			return !clock.Busy() && clock.Now() >= idleAt
		}, nil
	}
	return fmt.Sprintf("time %dms", *p.Time), func() bool { return clock.Now() >= start+int64(*p.Time) }, nil
}

func wait(c *call, p *WaitParams) (*WaitResult, error) {
	if len(p.InjectScripts) > 0 {
		if err := c.injectLate(p.Injection); err != nil {
			return nil, err
		}
	}
	c.WaitStart = c.Group.Loop.Now()
	return finishWait(c, p)
}

func finishWait(c *call, p *WaitParams) (*WaitResult, error) {
	clock, start := c.Group.Loop, c.WaitStart
	condition, holds, err := c.condition(p, start)
	if err != nil {
		return nil, err
	}
	c.Phase = finishing
	ok, err := clock.Until(start+int64(p.Limit())-clock.Now(), func() bool {
		if p.PageID == "" {
			c.Page = c.Survivor()
		}
		return (p.Time != nil || !c.Loading()) && holds()
	})
	if err = cmp.Or(err, c.checkSearch(p.SelectorExists, false)); err != nil {
		return nil, err
	}
	result := &WaitResult{OK: ok, Condition: condition, ElapsedMS: clock.Now() - start, URL: c.URL(), Status: c.status()}
	if !ok {
		c.shortfall = fault.New("wait_timeout", "timed out waiting for %s", condition)
		result.Error, result.Partial, result.PartialReason, result.Pending = "timeout", true, "wait_timeout", new(clock.Pending())
	}
	return result, nil
}
