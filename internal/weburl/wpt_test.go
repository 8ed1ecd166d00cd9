package weburl

import (
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

// readWPT reads a web-platform-tests file that ships in the parser's module.
func readWPT(t *testing.T, name string, into any) {
	t.Helper()
	dir, err := exec.Command("go", "list", "-m", "-f", "{{.Dir}}", "github.com/nlnwa/whatwg-url").Output()
	if err != nil {
		t.Fatal(err)
	}
	data, err := os.ReadFile(filepath.Join(strings.TrimSpace(string(dir)), "testdata", name))
	if err == nil {
		err = json.Unmarshal(data, into)
	}
	if err != nil {
		t.Fatal(err)
	}
}

func checkParts(t *testing.T, name string, u *URL, want map[string]any) {
	t.Helper()
	for part, got := range map[string]string{
		"href": u.String(), "origin": u.Origin(), "protocol": u.Protocol(), "username": u.Username(),
		"password": u.Password(), "host": u.Host(), "hostname": u.Hostname(), "port": u.Port(),
		"pathname": u.Pathname(), "search": u.Search(), "hash": u.Hash(),
	} {
		if want, ok := want[part]; ok && got != want {
			t.Errorf("%q: %s is %q, want %q", name, part, got, want)
		}
	}
}

func TestWPTParsing(t *testing.T) {
	var entries []any
	readWPT(t, "urltestdata.json", &entries)
	count := 0
	for _, entry := range entries {
		c, ok := entry.(map[string]any)
		if !ok {
			continue // a comment
		}
		count++
		var base *URL
		if href, ok := c["base"].(string); ok {
			base = MustParse(href)
		}
		input := c["input"].(string)
		if u, err := Parse(input, base); (err != nil) != (c["failure"] == true) {
			t.Errorf("%q: %v, %v", input, u, err)
		} else if err == nil {
			checkParts(t, input, u, c)
		}
	}
	t.Log(count, "cases")
}

func TestWPTSetters(t *testing.T) {
	var byPart map[string][]any
	readWPT(t, "setters_tests.json", &byPart)
	delete(byPart, "comment")
	count := 0
	for part, cases := range byPart {
		for _, entry := range cases {
			count++
			c := entry.(map[string]any)
			href, value := c["href"].(string), c["new_value"].(string)
			checkParts(t, href+" "+part+"="+value, MustParse(href).With(part, value), c["expected"].(map[string]any))
		}
	}
	t.Log(count, "cases")
}
