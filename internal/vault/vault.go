// Package vault looks up the secrets that a user has named, so that an agent
// can have one typed without ever holding it.
//
// A secret is two settings, HESOD_SECRET_<NAME> and HESOD_SECRET_<NAME>_ORIGINS.
// They come from the environment, or else from a file of NAME=value lines. Both
// must come from the same place, and no fault quotes either.
package vault

import (
	"os"
	"slices"
	"strings"

	"github.com/hesod/hesod/internal/fault"
	"github.com/hesod/hesod/internal/weburl"
)

const (
	prefix        = "HESOD_SECRET_"
	originsSuffix = "_ORIGINS"
)

// Secret is a value, and the origins on which it may be typed. An origin's host may start with "*.".
type Secret struct {
	Value   string
	Origins []string
}

// Open gives the named secrets, or a fault that names every setting that is missing. The state folder may be "", for the user's.
func Open(stateFolder string, names []string) (secrets map[string]Secret, err error) {
	secrets = map[string]Secret{}
	var file map[string]string
	var missing []string
	code := "secret_unbound"
	for _, name := range names {
		variable, get := prefix+strings.ToUpper(name), os.Getenv
		if get(variable) == "" {
			if file == nil {
				if file, err = readFile(stateFolder); err != nil {
					return nil, err
				}
			}
			get = func(variable string) string { return file[variable] }
		}
		origins, ok := parseOrigins(get(variable + originsSuffix))
		switch {
		case get(variable) == "":
			code, missing = "secret_not_found", append(missing, variable, variable+originsSuffix)
		case !ok:
			return nil, fault.Input("secret_unbound", "%s must list origins such as https://example.com, with commas between, and no * before a public suffix", variable+originsSuffix)
		case origins == nil:
			missing = append(missing, variable+originsSuffix)
		}
		secrets[name] = Secret{get(variable), origins}
	}
	if missing != nil {
		return nil, fault.Input(code, "a secret needs a value and the origins where it may be typed: set %s, in the environment or the secrets file",
			strings.Join(missing, ", ")).With("variables", missing)
	}
	return secrets, nil
}

func parseOrigins(list string) (origins []string, ok bool) {
	for entry := range strings.FieldsFuncSeq(list, func(r rune) bool { return r == ',' || r == ' ' }) {
		if !strings.Contains(entry, "://") {
			entry = "https://" + entry
		}
		exact := strings.Replace(entry, "://*.", "://", 1)
		url, err := weburl.Parse(exact, nil)
		if err != nil || !url.IsHTTP() || strings.Contains(exact, "*") || exact != entry && weburl.IsPublicSuffix(url.Hostname()) {
			return nil, false
		}
		origin := url.Origin()
		if exact != entry {
			origin = strings.Replace(origin, "://", "://*.", 1)
		}
		origins = append(origins, origin)
	}
	return origins, true
}

// Values gives those of all named secrets, so that they can be masked. A file that cannot be used has none.
func Values(stateFolder string) (values []string) {
	settings, _ := readFile(stateFolder) // Open reports it to whoever needs the file
	entries := os.Environ()
	for name, value := range settings {
		entries = append(entries, name+"="+value)
	}
	for _, entry := range entries {
		if name, value, _ := strings.Cut(entry, "="); strings.HasPrefix(name, prefix) && !strings.HasSuffix(name, originsSuffix) {
			values = append(values, value)
		}
	}
	return values
}

// Conceal gives an environment without the secrets, or the path of their file.
func Conceal(env []string) []string {
	return slices.DeleteFunc(slices.Clone(env), func(entry string) bool {
		entry = strings.ToUpper(entry) // Windows ignores the case of a name
		return strings.HasPrefix(entry, prefix) || strings.HasPrefix(entry, "HESOD_SECRETS_FILE=")
	})
}
