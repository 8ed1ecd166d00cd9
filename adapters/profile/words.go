package profile

import (
	"errors"
	"os"
	"os/user"
	"runtime"
	"strings"

	"github.com/hesod/hesod/adapters/internal/environ"
	"github.com/hesod/hesod/internal/lazy"
)

// variables is an environment, as NAME=VALUE.
type variables []string

var reference = lazy.Regexp(`\$(\w+|\{[^}]*\})`)

// expand replaces a leading ~ or ~user, $NAME and ${NAME}. Unlike os.Expand, it leaves what is not set as it was written.
func (v variables) expand(text string) string {
	if rest, ok := strings.CutPrefix(text, "~"); ok {
		end := strings.IndexAny(rest+"/", "/"+string(os.PathSeparator))
		if home := v.home(rest[:end]); home != "" {
			text = strings.TrimSuffix(home, "/") + rest[end:]
		}
	}
	return reference().ReplaceAllStringFunc(text, func(written string) string {
		if value, set := environ.Lookup(v, strings.Trim(written[1:], "{}")); set {
			return value
		}
		return written
	})
}

// home gives a user's home folder, the current user's for "", and "" if it is unknown.
func (v variables) home(name string) string {
	find := func() (*user.User, error) { return user.Lookup(name) }
	if name == "" {
		variable := "HOME"
		if runtime.GOOS == "windows" {
			variable = "USERPROFILE"
		}
		if home := environ.Get(v, variable); home != "" {
			return home
		}
		find = user.Current
	}
	if account, err := find(); err == nil {
		return account.HomeDir
	}
	return ""
}

// splitWords obeys a shell's quotes and backslashes, and nothing else: ; | # and * are ordinary characters.
func splitWords(line string) (words []string, err error) {
	var word []byte
	var quote byte
	begun := false
	for i := 0; i < len(line); i++ {
		switch c := line[i]; {
		case c == '\\' && quote != '\'':
			if i++; i == len(line) {
				return nil, errors.New("ends with a backslash")
			}
			if quote == '"' && line[i] != '"' && line[i] != '\\' {
				word = append(word, c)
			}
			word = append(word, line[i])
		case quote != 0 && c == quote:
			quote = 0
		case quote == 0 && (c == '"' || c == '\''):
			quote = c
		case quote == 0 && strings.IndexByte(" \t\r\n", c) >= 0:
			if begun {
				words = append(words, string(word))
			}
			word, begun = word[:0], false
			continue
		default:
			word = append(word, c)
		}
		begun = true
	}
	if quote != 0 {
		return nil, errors.New("has a quote that is never closed")
	}
	if begun {
		words = append(words, string(word))
	}
	return words, nil
}
