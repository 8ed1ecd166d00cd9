package vault

import (
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"strings"

	"github.com/hesod/hesod/internal/fault"
	"github.com/hesod/hesod/internal/home"
	"github.com/hesod/hesod/receipts"
)

const (
	badFile     = "invalid_secrets_file"
	largestFile = 1 << 20
)

func readFile(stateFolder string) (settings map[string]string, err error) {
	path := os.Getenv("HESOD_SECRETS_FILE")
	chosen := path != ""
	if !chosen {
		if stateFolder == "" {
			if stateFolder, err = home.Dir(); err != nil {
				return nil, err
			}
		}
		path = filepath.Join(stateFolder, "secrets.env")
	}
	data, err := readPrivate(path)
	if errors.Is(err, fs.ErrNotExist) && !chosen {
		return map[string]string{}, nil
	}
	if err == nil {
		data, err = receipts.DecodeText(data)
	}
	if err != nil {
		return nil, fault.Input(badFile, "cannot use the secrets file %s: %v", path, err)
	}
	settings, badLine := parseFile(string(data))
	if badLine > 0 {
		return nil, fault.Input(badFile, "line %d of the secrets file %s is not NAME=value", badLine, path)
	}
	return settings, nil
}

func readPrivate(path string) ([]byte, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close() //nolint:errcheck // it was only read
	info, err := file.Stat()
	switch {
	case err != nil:
		return nil, err
	case info.Mode().Perm()&0o077 != 0 && runtime.GOOS != "windows":
		return nil, errors.New("others have access to it; chmod it to 600")
	case info.Size() > largestFile:
		return nil, errors.New("it is larger than 1 MiB")
	}
	return io.ReadAll(io.LimitReader(file, largestFile))
}

// parseFile takes a value as it stands, but for spaces and one pair of quotes around it: # and \ are common in passwords.
func parseFile(text string) (settings map[string]string, badLine int) {
	settings = map[string]string{}
	for i, line := range strings.Split(strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(text), "\n") {
		if line = strings.TrimSpace(line); line == "" || line[0] == '#' {
			continue
		}
		name, value, found := strings.Cut(strings.TrimPrefix(line, "export "), "=")
		if !found {
			return nil, i + 1
		}
		if value = strings.TrimSpace(value); len(value) > 1 && (value[0] == '"' || value[0] == '\'') && value[len(value)-1] == value[0] {
			value = value[1 : len(value)-1]
		}
		settings[prefix+strings.TrimPrefix(strings.ToUpper(strings.TrimSpace(name)), prefix)] = value
	}
	return settings, 0
}
