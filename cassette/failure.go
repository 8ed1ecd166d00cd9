package cassette

import (
	"cmp"
	"context"
	"crypto/tls"
	"errors"
	"net"
	"strings"
	"syscall"

	"github.com/hesod/hesod/internal/fault"
)

// The codes of an [Answer]'s Err, beside [fault.Timeout] and [fault.Cancelled].
const (
	DNS                   = "dns"
	ConnectionRefused     = "connection_refused"
	TLS                   = "tls"
	PrivateNetworkBlocked = "private_network_blocked"
	HostBlocked           = "host_blocked"
	ResponseTooLarge      = "response_too_large"
	FetchFailed           = "fetch_failed" // any other failure of the network
	Miss                  = "cassette_miss"
	Corrupt               = "cassette_corrupt" // a recorded body does not match its hash
	Unanswered            = "unanswered"
)

// failed builds every failed Answer, from no more than a record holds. That is
// why a recorded failure replays identically.
func failed(url string, failure Failure) Answer {
	return Answer{Err: &fault.Error{
		Code:    failure.Code,
		Message: failure.valid().Message,
		Details: map[string]any{"url": wireURL(url)},
	}}
}

// valid makes a failure one that JSON keeps as it is.
func (f Failure) valid() Failure { return Failure{f.Code, strings.ToValidUTF8(f.Message, "\uFFFD")} }

func classify(ctx context.Context, err error) Failure {
	if known, ok := errors.AsType[*fault.Error](err); ok {
		return Failure{known.Code, known.Message}
	}
	// A context that ends mid-request can surface as any error at all.
	err = cmp.Or(ctx.Err(), err)
	if dns, ok := errors.AsType[*net.DNSError](err); ok {
		// Its own text names this machine's DNS server, which a record should not.
		return Failure{DNS, "fetch failed: cannot resolve " + dns.Name + ": " + withoutAddresses(dns.Err)}
	}
	code := FetchFailed
	switch netErr, isNet := errors.AsType[net.Error](err); {
	case errors.Is(err, context.Canceled):
		return Failure{fault.Cancelled, "the request was cancelled"}
	case isNet && netErr.Timeout():
		return Failure{fault.Timeout, "the request timed out"}
	case errors.Is(err, syscall.ECONNREFUSED):
		code = ConnectionRefused
	case isTLS(err):
		code = TLS
	}
	message := err.Error()
	if op, ok := errors.AsType[*net.OpError](err); ok && op.Source != nil {
		message = strings.Replace(message, op.Source.String()+"->", "", 1) // this machine's address
	}
	return Failure{code, "fetch failed: " + message}
}

// withoutAddresses keeps the cause from "read udp 10.0.0.2:5->10.0.0.1:53: cause".
func withoutAddresses(message string) string {
	if i := strings.LastIndex(message, ": "); i >= 0 {
		return message[i+len(": "):]
	}
	return message
}

func isTLS(err error) bool {
	_, notTLS := errors.AsType[tls.RecordHeaderError](err)
	// Most of crypto/tls's errors have no type, only this prefix.
	return notTLS || strings.Contains(err.Error(), "tls: ")
}
