// Package urlparts lists the attributes into which locations and links take their URL apart.
package urlparts

import "github.com/hesod/hesod/internal/weburl"

// Part is one attribute. Its name is also what [weburl.URL.With] knows it by, if it can be set.
type Part struct {
	Name string
	Get  func(*weburl.URL) string
}

// Address holds the parts that can be set on both a location and a link, other than href.
var Address = []Part{
	{"protocol", (*weburl.URL).Protocol},
	{"host", (*weburl.URL).Host},
	{"hostname", (*weburl.URL).Hostname},
	{"port", (*weburl.URL).Port},
	{"pathname", (*weburl.URL).Pathname},
	{"search", (*weburl.URL).Search},
	{"hash", (*weburl.URL).Hash},
}

// Credentials holds the parts that a location lacks.
var Credentials = []Part{
	{"username", (*weburl.URL).Username},
	{"password", (*weburl.URL).Password},
}
