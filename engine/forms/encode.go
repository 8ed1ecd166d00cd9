package forms

import (
	"strings"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/htmlindex"

	"github.com/hesod/hesod/engine/dom"
	"github.com/hesod/hesod/engine/markup"
	"github.com/hesod/hesod/internal/weburl"
)

// The values of enctype.
const (
	URLEncoded = "application/x-www-form-urlencoded"
	Multipart  = "multipart/form-data"
	PlainText  = "text/plain"
)

const octetStream = "application/octet-stream"

// Encoding names the encoding that a form is sent in: the first known one in
// its accept-charset, or else its document's.
func Encoding(form *dom.Node) string {
	labels := dom.Tokens(strings.ReplaceAll(form.Attr("accept-charset"), ",", " "))
	for _, label := range append(labels, form.Doc.Encoding) {
		if name := markup.EncodingName(label); strings.HasPrefix(name, "UTF-") || name == "replacement" {
			break
		} else if name != "" {
			return name
		}
	}
	return "UTF-8"
}

// Transcode gives entries whose text is the bytes of an encoding, for the
// encoders to pass through. A character that it lacks becomes "&#N;".
func Transcode(entries []Entry, encodingName string) []Entry {
	enc, err := htmlindex.Get(encodingName)
	if err != nil || encodingName == "UTF-8" {
		return entries
	}
	encoder := encoding.HTMLEscapeUnsupported(enc.NewEncoder())
	encode := func(text string) string {
		encoded, _ := encoder.String(text) // escapes what it cannot write, never fails
		return encoded
	}
	transcoded := make([]Entry, len(entries))
	for i, entry := range entries {
		transcoded[i] = Entry{Name: encode(entry.Name), Value: encode(entry.Value)}
		if entry.File != nil {
			file := *entry.File
			file.Name = encode(file.Name)
			transcoded[i].File = &file
		}
	}
	return transcoded
}

// pairs is entries as text alone: a file stands for its name.
func pairs(entries []Entry) []weburl.Pair {
	list := make([]weburl.Pair, len(entries))
	for i, entry := range entries {
		if entry.File != nil {
			entry.Value = entry.File.Name
		}
		list[i] = weburl.Pair{Name: withNewlines(entry.Name, "\r\n"), Value: withNewlines(entry.Value, "\r\n")}
	}
	return list
}

// EncodeURL writes entries as application/x-www-form-urlencoded.
func EncodeURL(entries []Entry) string { return weburl.EncodeForm(pairs(entries)) }

// EncodePlain writes entries as text/plain.
func EncodePlain(entries []Entry) []byte {
	var body []byte
	for _, pair := range pairs(entries) {
		body = append(body, pair.Name+"="+pair.Value+"\r\n"...)
	}
	return body
}

// EncodeMultipart writes entries as multipart/form-data. It does not use
// mime/multipart, which escapes names with backslashes as no browser does.
func EncodeMultipart(entries []Entry, boundary string) []byte {
	escape := strings.NewReplacer("\r", "%0D", "\n", "%0A", `"`, "%22").Replace
	var body []byte
	for _, entry := range entries {
		body = append(body, "--"+boundary+"\r\nContent-Disposition: form-data; name=\""+escape(withNewlines(entry.Name, "\r\n"))+`"`...)
		if file := entry.File; file != nil {
			body = append(body, `; filename="`+escape(file.Name)+"\"\r\nContent-Type: "+partType(file)+"\r\n\r\n"...)
			body = append(body, file.Data...)
		} else {
			body = append(body, "\r\n\r\n"+withNewlines(entry.Value, "\r\n")...)
		}
		body = append(body, "\r\n"...)
	}
	return append(body, "--"+boundary+"--\r\n"...)
}

func partType(file *File) string {
	if file.Type == "" || strings.ContainsFunc(file.Type, func(r rune) bool { return r < ' ' || r > '~' }) {
		return octetStream
	}
	return file.Type
}
