package fetch

import (
	"net/http"
	"strconv"
	"strings"

	"github.com/hesod/hesod/engine/host"
	"github.com/hesod/hesod/internal/fault"
)

// How long a preflight's answer is kept, in seconds.
const (
	defaultMaxAge = 5
	longestMaxAge = 7200
)

// grant is what a preflight's answer allows.
type grant struct {
	methods, headers allowList
	// expires is on the page's clock.
	expires int64
}

type grantKey struct {
	origin, url  string
	credentialed bool
}

func (c *Call) grantKey() grantKey {
	return grantKey{c.origin(), c.request.URL.WithoutFragment(), c.request.Credentials == "include"}
}

func (c *Call) needsPreflight() bool {
	r := &c.request
	if !c.checksCORS() || !r.ForcePreflight && SafeMethod(r.Method) && len(unsafeNames(r.Headers)) == 0 {
		return false
	}
	cached := c.client.grants[c.grantKey()]
	return cached.expires <= c.client.Scope.Now() || c.checkGrant(cached) != nil
}

// preflight asks the server for leave, and then sends the request.
func (c *Call) preflight() {
	headers := Headers{{"accept", "*/*"}, {"access-control-request-method", c.request.Method}, {"origin", c.origin()}}
	headers.SetDefault("access-control-request-headers", strings.Join(unsafeNames(c.request.Headers), ","))
	c.addContext(&headers)
	c.exchange(host.Request{Method: http.MethodOptions, Headers: headers}, func(response *host.Response) *fault.Error {
		if err := c.checkCORS(response.Headers); err != nil {
			return err
		}
		if response.Status/100 != 2 {
			return c.corsError("the preflight's status is %d", response.Status)
		}
		granted := c.parseGrant(response.Headers)
		if err := c.checkGrant(granted); err != nil {
			return err
		}
		if c.client.grants == nil {
			c.client.grants = map[grantKey]grant{}
		}
		c.client.grants[c.grantKey()] = granted
		c.send()
		return nil
	})
}

func (c *Call) parseGrant(headers Headers) grant {
	maxAge, err := strconv.ParseInt(headers.Get("access-control-max-age"), 10, 64)
	if err != nil {
		maxAge = defaultMaxAge
	}
	credentialed := c.request.Credentials == "include"
	return grant{
		methods: parseAllowList(headers.Get("access-control-allow-methods"), credentialed),
		headers: parseAllowList(strings.ToLower(headers.Get("access-control-allow-headers")), credentialed),
		expires: c.client.Scope.Now() + 1000*min(max(maxAge, 0), longestMaxAge),
	}
}

func (c *Call) checkGrant(g grant) *fault.Error {
	if method := c.request.Method; !SafeMethod(method) && !g.methods.has(method) {
		return c.corsError("Access-Control-Allow-Methods lacks %s", method)
	}
	for _, name := range unsafeNames(c.request.Headers) {
		if !g.headers.has(name) {
			return c.corsError("Access-Control-Allow-Headers lacks %s", name)
		}
	}
	return nil
}

// unsafeNames lists, in order, the headers that need the server's leave.
func unsafeNames(headers Headers) (names []string) {
	for _, header := range headers.Sorted() {
		if !SafeHeader(header[0], header[1]) {
			names = append(names, header[0])
		}
	}
	return names
}
