//go:build conformance && unix

package main

import (
	"encoding/json"
	"net/http"
	"net/http/httptest"
	"os/exec"
	"path/filepath"
	"testing"
)

// serveRegistry serves the npm packages of a folder as a registry would, and gives its address.
// Each platform that was not built has a package too, which npm must not fetch.
func serveRegistry(t *testing.T, dist string) string {
	files := http.NewServeMux()
	server := httptest.NewServer(files)
	t.Cleanup(server.Close)

	versions, latest := map[string]any{}, ""
	for _, other := range targets {
		versions[other.npmVersion()] = map[string]any{
			"name": "hesod", "version": other.npmVersion(), "os": []string{other.npmOS}, "cpu": []string{other.npmCPU},
			"dist": map[string]string{"tarball": server.URL + "/unsuited.tgz"},
		}
	}
	files.HandleFunc("/unsuited.tgz", func(http.ResponseWriter, *http.Request) { t.Error("npm fetched the package of another platform") })

	packages, err := filepath.Glob(filepath.Join(dist, "*.tgz"))
	check(t, err)
	for _, path := range packages {
		text, err := exec.CommandContext(t.Context(), "tar", "-xzOf", path, "package/package.json").Output()
		check(t, err)
		var manifest map[string]any
		check(t, json.Unmarshal(text, &manifest))
		address := "/hesod/-/" + filepath.Base(path)
		manifest["dist"] = map[string]string{"tarball": server.URL + address}
		versions[manifest["version"].(string)] = manifest
		if manifest["publishConfig"] == nil {
			latest = manifest["version"].(string)
		}
		files.HandleFunc(address, func(w http.ResponseWriter, r *http.Request) { http.ServeFile(w, r, path) })
	}
	files.HandleFunc("/hesod", func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Type", "application/json")
		_ = json.NewEncoder(w).Encode(map[string]any{"name": "hesod", "versions": versions, "dist-tags": map[string]string{"latest": latest}}) // npm would say
	})
	return server.URL
}
