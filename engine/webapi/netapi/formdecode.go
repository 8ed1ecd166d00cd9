package netapi

import (
	"bytes"
	"cmp"
	"io"
	"mime"
	"mime/multipart"

	"github.com/hesod/hesod/engine/bind"
	"github.com/hesod/hesod/engine/fetch"
	"github.com/hesod/hesod/engine/forms"
	"github.com/hesod/hesod/engine/webapi/fileapi"
	"github.com/hesod/hesod/engine/webapi/textapi"
	"github.com/hesod/hesod/internal/weburl"
)

const notFormData = bind.TypeError("Could not parse content as FormData.")

// decodeFormData reads a body as a form sends one, and gives a FormData or an error.
func decodeFormData(c bind.Call, data []byte, contentType string) any {
	list := &forms.EntryList{}
	switch essence, _ := fetch.ContentType(contentType); essence {
	case forms.URLEncoded:
		for _, pair := range weburl.ParseForm(string(data)) {
			list.Append(forms.Entry{Name: pair.Name, Value: pair.Value})
		}
		return list
	case forms.Multipart:
		_, parameters, _ := mime.ParseMediaType(contentType) // without a boundary, the first part fails
		parts := multipart.NewReader(bytes.NewReader(data), parameters["boundary"])
		for {
			part, err := parts.NextRawPart()
			if err == io.EOF { //nolint:errorlint // a wrapped EOF means that the body was cut short
				return list
			} else if err != nil {
				return notFormData
			}
			list.Append(decodePart(c, part))
		}
	}
	return notFormData
}

func decodePart(c bind.Call, part *multipart.Part) forms.Entry {
	_, disposition, _ := mime.ParseMediaType(part.Header.Get("Content-Disposition"))
	name, named := disposition["name"]
	content, err := io.ReadAll(part)
	if err != nil || !named {
		c.Check(notFormData)
	}
	if filename, isFile := disposition["filename"]; isFile {
		blob := fileapi.NewBlob(content, cmp.Or(part.Header.Get("Content-Type"), forms.PlainText))
		return forms.Entry{Name: name, File: fileapi.NewFile(c, blob, filename)}
	}
	return forms.Entry{Name: name, Value: textapi.UTF8(content)}
}
