package fetch

import "github.com/hesod/hesod/engine/loop"

// How long an action waits for a response, in milliseconds.
const (
	usualPatience = 2000
	// trackerPatience is for an unreadable response from another site: most likely a tracker or an advertisement.
	trackerPatience = 1000
	// codePatience is for the scripts and styles that a page needs in order to work.
	codePatience = 5000
)

func (c *Call) urgency() loop.Urgency {
	r := &c.request
	urgency := loop.Urgency{Patience: usualPatience, KeepAlive: r.KeepAlive}
	sameSite := c.client.sameSite(r.URL)
	switch {
	case r.Beacon:
		urgency.Patience, urgency.Unseen = 0, true
	case r.Mode == "no-cors" && !sameSite:
		urgency.Patience = trackerPatience
	case r.Destination == "script", r.Destination == "worker", r.Destination == "json", r.Destination == "style" && sameSite:
		urgency.Patience = codePatience
	}
	return urgency
}
