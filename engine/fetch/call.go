package fetch

import (
	"net/http"

	"github.com/hesod/hesod/engine/host"
	"github.com/hesod/hesod/engine/loop"
	"github.com/hesod/hesod/internal/fault"
)

// Call is a fetch in progress.
type Call struct {
	client *Client
	// request is rewritten by each redirect.
	request Request
	done    func(*Response, error)

	redirects []Redirect
	// answered are the ids of its exchanges so far.
	answered []int
	// tainting is the type that the response will have. It never returns to "basic".
	tainting string
	// originHidden says that a third party redirected the request, so its origin is sent as "null".
	originHidden bool
	// from is the origin that chose the current URL.
	from string
	// distance is the farthest that any hop has been from the client.
	distance distance
	// reserved is this call's share of the keep-alive quota.
	reserved int

	// A call waits for either a flight or an answer that needed none.
	flight   *loop.Flight
	observed func(status int, err error)
	answer   func()

	// rest is the flight of the latest response if its body goes on, and following says that the page wants that.
	rest      *loop.Flight
	following bool
}

// Abort gives the fetch up; neither done nor Parts will run again. The call may be nil.
func (c *Call) Abort() {
	if c == nil {
		return
	}
	c.rest.Abort()
	if c.done == nil {
		return
	}
	c.flight.Abort()
	c.report(0, fault.New(Aborted, "the page aborted the request"))
	c.end()
}

// Block completes the fetch and runs done before it returns, as a synchronous XMLHttpRequest needs.
func (c *Call) Block() {
	for c.done != nil && c.flight != nil && !c.client.Scope.Closed() {
		flight := c.flight
		c.flight = nil
		flight.Block()
	}
	c.deliverAnswer()
}

func (c *Call) start() {
	if c.client.Scope.Closed() {
		return // another window can still call the functions of one that is gone
	}
	if err := c.request.validate(); err != nil {
		c.finishLater(nil, err)
		return
	}
	if size := len(c.request.Body); c.request.KeepAlive {
		if !c.client.CanKeepAlive(size) {
			c.finishLater(nil, fault.New(InvalidRequest, "keepalive requests may have only %d bytes in flight", keepAliveQuota))
			return
		}
		c.reserved = size
		c.client.keptAlive += size
	}
	if !c.request.URL.IsHTTP() {
		c.finishLater(c.local())
	} else if err := c.hop(); err != nil {
		c.finishLater(nil, err)
	}
}

// hop requests the current URL, if the page may.
func (c *Call) hop() *fault.Error {
	if err := c.blocked(); err != nil {
		return err
	}
	if err := c.taint(); err != nil {
		return err
	}
	r := &c.request
	r.Referrer = referrerFor(r.Referrer, r.URL, r.ReferrerPolicy)
	c.distance = max(c.distance, c.client.distanceTo(r.URL))
	if c.needsPreflight() {
		c.preflight()
	} else {
		c.send()
	}
	return nil
}

func (c *Call) send() {
	r := &c.request
	c.exchange(host.Request{
		Method: r.Method, Headers: c.outgoingHeaders(), Body: r.Body,
		Navigation: r.isTopLevel(), Credentials: c.sendsCredentials(), InParts: r.takesParts(), Socket: r.isSocket(),
	}, c.receive)
}

// exchange sends one request to the current URL. An error from next ends the call.
func (c *Call) exchange(request host.Request, next func(*host.Response) *fault.Error) {
	url := c.request.URL
	request.URL, request.From, request.Earlier = WithoutCredentials(url).WithoutFragment(), c.from, c.answered
	// Chromium looks only at the initiator and the current URL, not at the hops between.
	request.CrossSite = !c.client.firstParty(url)
	if c.client.Observe != nil {
		c.observed = c.client.Observe(request.Method, request.URL)
	}
	c.flight = c.client.Scope.Send(request, c.urgency(), func(response *host.Response) {
		if c.following {
			c.request.Parts(Part{response.Body, response.More, asError(response.Err)})
			return
		}
		if response.More {
			c.rest = c.flight
		}
		c.flight, c.answered = nil, append(c.answered, response.ID)
		err := response.Err
		c.report(response.Status, err)
		if err == nil {
			err = next(response)
		}
		if err != nil {
			c.finish(nil, err)
		}
		if !c.following {
			c.rest.Abort() // it is the body of a redirect, or one that the page may not read
		}
	})
}

func (c *Call) receive(raw *host.Response) *fault.Error {
	if c.checksCORS() {
		if err := c.checkCORS(raw.Headers); err != nil {
			return err
		}
	}
	if isRedirect(raw) {
		return c.redirect(raw)
	}
	response := &Response{Status: raw.Status, StatusText: raw.StatusText, Headers: raw.Headers, Body: raw.Body, More: raw.More}
	if upgraded := c.request.isSocket() && response.Upgraded(); c.request.Method == http.MethodHead || NullBodyStatus(raw.Status) && !upgraded {
		response.Body, response.More = nil, false
	}
	response, err := c.complete(response)
	if err == nil && response.More {
		c.follow(raw)
	}
	c.finish(response, err)
	return nil
}

// complete adds what the call knows to a final response, and takes away what the page may not see.
func (c *Call) complete(response *Response) (*Response, *fault.Error) {
	r := &c.request
	response.Type, response.URL, response.Redirects = c.tainting, r.URL, c.redirects
	if r.Referrer != nil {
		response.Referrer = r.Referrer.String()
	}
	if c.client.SkipCORS {
		response.Type = "basic"
	}
	if err := checkIntegrity(r.Integrity, response); err != nil {
		return nil, err
	}
	if r.Destination == "" {
		return filter(response, r.Credentials == "include"), nil
	}
	return response, nil
}

// report tells the observer how the exchange in flight ended.
func (c *Call) report(status int, err *fault.Error) {
	if observed := c.observed; observed != nil {
		c.observed = nil
		observed(status, asError(err))
	}
}

func (c *Call) finishLater(response *Response, err *fault.Error) {
	c.answer = func() { c.finish(response, err) }
	c.client.Scope.Queue(c.deliverAnswer)
}

func (c *Call) deliverAnswer() {
	if c.answer != nil {
		c.answer()
	}
}

func (c *Call) finish(response *Response, err *fault.Error) {
	if done := c.done; done != nil {
		c.end()
		done(response, asError(err))
	}
}

func (c *Call) end() {
	c.client.keptAlive -= c.reserved
	c.done, c.answer, c.flight, c.reserved = nil, nil, nil, 0
}

// asError keeps a nil fault from becoming an error that is not nil.
func asError(err *fault.Error) error {
	if err == nil {
		return nil
	}
	return err
}
