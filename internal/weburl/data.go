package weburl

import (
	"bytes"
	"encoding/base64"
	"errors"
	"fmt"
	"strings"
)

const asciiSpace = "\t\n\f\r "

// DecodeDataURL gives the MIME type and content of a data: URL, by the Fetch
// standard.
func DecodeDataURL(u *URL) (mime string, body []byte, err error) {
	rest, ok := strings.CutPrefix(u.WithoutFragment(), "data:")
	if !ok {
		return "", nil, fmt.Errorf("not a data URL: its scheme is %s", u.scheme)
	}
	mime, content, ok := strings.Cut(rest, ",")
	if !ok {
		return "", nil, errors.New("invalid data URL: no comma before its content")
	}
	mime, body = strings.Trim(mime, asciiSpace), percentDecode(content)
	if i := strings.LastIndexByte(mime, ';'); i >= 0 && strings.EqualFold(strings.TrimLeft(mime[i+1:], " "), "base64") {
		mime = mime[:i]
		if body, err = decodeForgivingBase64(body); err != nil {
			return "", nil, fmt.Errorf("invalid data URL: %w", err)
		}
	}
	if strings.HasPrefix(mime, ";") {
		mime = "text/plain" + mime
	}
	if mime, ok = normalizeMIME(mime); !ok {
		mime = "text/plain;charset=US-ASCII"
	}
	return mime, body, nil
}

// decodeForgivingBase64 allows white space anywhere, and absent padding.
func decodeForgivingBase64(text []byte) ([]byte, error) {
	for _, space := range []byte(asciiSpace) {
		if bytes.IndexByte(text, space) >= 0 {
			text = bytes.ReplaceAll(text, []byte{space}, nil)
		}
	}
	if len(text)%4 == 0 {
		return base64.StdEncoding.AppendDecode([]byte{}, text)
	}
	return base64.RawStdEncoding.AppendDecode([]byte{}, text)
}
