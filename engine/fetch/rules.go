package fetch

import (
	"slices"
	"strings"

	"golang.org/x/net/http/httpguts"

	"github.com/hesod/hesod/internal/fault"
	"github.com/hesod/hesod/internal/lazy"
)

// IsToken reports whether s can be a method or a header's name.
func IsToken(s string) bool { return httpguts.ValidHeaderFieldName(s) }

// TrimValue strips the white space that HTTP ignores around a value.
func TrimValue(value string) string { return strings.Trim(value, " \t\r\n") }

// IsValue reports whether s can be a header's value.
func IsValue(s string) bool { return !strings.ContainsAny(s, "\x00\r\n") }

// NormalizeMethod puts the well-known methods in upper case. PATCH is not one of them.
func NormalizeMethod(method string) string {
	switch upper := strings.ToUpper(method); upper {
	case "DELETE", "GET", "HEAD", "OPTIONS", "POST", "PUT":
		return upper
	}
	return method
}

// ForbiddenMethod reports whether script may not use a method.
func ForbiddenMethod(method string) bool {
	return slices.Contains([]string{"CONNECT", "TRACE", "TRACK"}, strings.ToUpper(method))
}

// SafeMethod reports whether a method may cross origins without a preflight.
func SafeMethod(method string) bool { return method == "GET" || method == "HEAD" || method == "POST" }

// ForbiddenHeader reports whether script may not set a request header, whose name is in lower case.
func ForbiddenHeader(name, value string) bool {
	switch name {
	case "accept-charset", "accept-encoding", "access-control-request-headers", "access-control-request-method",
		"connection", "content-length", "cookie", "cookie2", "date", "dnt", "expect", "host", "keep-alive",
		"origin", "referer", "set-cookie", "te", "trailer", "transfer-encoding", "upgrade", "user-agent", "via":
		return true
	case "x-http-method", "x-http-method-override", "x-method-override":
		return slices.ContainsFunc(slices.Collect(splitList(value, ',')), ForbiddenMethod)
	}
	return strings.HasPrefix(name, "proxy-") || strings.HasPrefix(name, "sec-")
}

var (
	languageList = lazy.Regexp(`^[0-9A-Za-z *,\-.;=]*$`)
	simpleRange  = lazy.Regexp(`^bytes=\d+-\d*$`)
)

// SafeHeader reports whether a request header, whose name is in lower case, may cross origins without a preflight.
func SafeHeader(name, value string) bool {
	if len(value) > 128 {
		return false
	}
	switch name {
	case "accept":
		return !strings.ContainsFunc(value, isUnsafe)
	case "accept-language", "content-language":
		return languageList().MatchString(value)
	case "content-type":
		essence, _, _ := strings.Cut(value, ";")
		forms := []string{"application/x-www-form-urlencoded", "multipart/form-data", "text/plain"}
		return !strings.ContainsFunc(value, isUnsafe) && slices.Contains(forms, strings.ToLower(TrimValue(essence)))
	case "range":
		return simpleRange().MatchString(value)
	}
	return false
}

func isUnsafe(r rune) bool {
	return r < ' ' && r != '\t' || strings.ContainsRune("\"():<>?@[\\]{}\x7f", r)
}

// validate is the last guard against text that would end a header early.
func (r *Request) validate() *fault.Error {
	if !IsToken(r.Method) {
		return fault.New(InvalidRequest, "%q is not an HTTP method", r.Method)
	}
	for _, header := range r.Headers {
		if !IsToken(header[0]) || !IsValue(header[1]) {
			return fault.New(InvalidRequest, "the header %q has a character that HTTP does not allow", header[0])
		}
	}
	return nil
}

func (r *Request) isTopLevel() bool { return r.Mode == "navigate" && r.Destination != "iframe" }

// NullBodyStatus reports whether a response of this status never has a body.
func NullBodyStatus(status int) bool {
	return status == 101 || status == 103 || status == 204 || status == 205 || status == 304
}
