package markup

import (
	"strings"
	"testing"
)

func TestDecode(t *testing.T) {
	padding := strings.Repeat(" ", 2000)
	for _, c := range []struct{ name, body, contentType, wantEnd, wantEncoding string }{
		{"a mark beats the header", "\xef\xbb\xbfé", "text/html; charset=gbk", "é", "UTF-8"},
		{"UTF-16", "\xff\xfe\xe9\x00", "", "é", "UTF-16LE"},
		{"the header beats a meta", "<meta charset=utf-8>\x82\xa0", `text/html;Charset="sjis"`, "あ", "Shift_JIS"},
		{"an unknown label is passed over", "<meta charset=koi8-r>\xc1", "text/html; charset=x", "а", "KOI8-R"},
		{"http-equiv", `<meta content="text/html; charset=latin1" http-equiv=Content-Type>` + "\x80", "", "€", "windows-1252"},
		{"late in the head", "<head><script>" + padding + "</script><meta charset=euc-kr>\xb0\xa1", "", "가", "EUC-KR"},
		{"early in the body", "<p><meta charset=iso-8859-2>\xb1", "", "ą", "ISO-8859-2"},
		{"late in the body", "<p>" + padding + "<meta charset=gbk>é", "", "é", "UTF-8"},
		{"in a comment", "<!--<meta charset=gbk>-->é", "", "é", "UTF-8"},
		{"an XML declaration", "<?xml version='1.0' encoding='big5'?>\xa4\x40", "", "一", "Big5"},
		{"a meta cannot mean UTF-16", "<meta charset=utf-16>é", "", "é", "UTF-8"},
		{"invalid only at the end", "é" + padding + "\xe9", "", " é", "windows-1252"},
		{"declared and invalid", "a\xff", "text/html; charset=utf-8", "a\uFFFD", "UTF-8"},
	} {
		text, encoding := Decode([]byte(c.body), c.contentType)
		if !strings.HasSuffix(text, c.wantEnd) || strings.HasPrefix(text, "\uFEFF") || encoding != c.wantEncoding {
			t.Errorf("%s: got %q in %s", c.name, strings.TrimSpace(text), encoding)
		}
	}
}

func TestDecodeText(t *testing.T) {
	for _, c := range [][3]string{
		{"é", "", ""}, {"é", "", "unknown"}, {"\xe9", "text/css", "windows-1252"},
		{"\xe9", "text/css; charset=latin1", "UTF-8"}, {"\xef\xbb\xbfé", "text/css; charset=latin1", ""},
	} {
		if got := DecodeText([]byte(c[0]), c[1], c[2]); got != "é" {
			t.Errorf("%q gives %q", c, got)
		}
	}
}
