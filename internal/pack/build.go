package main

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
)

const mainPackage = "./cmd/hesod"

var ownLicences = []string{"LICENSE-APACHE", "LICENSE-MIT"}

// build is hesod compiled for one target.
type build struct {
	target
	binary, notices file
	// licences are hesod's own, and the notices.
	licences []file
}

func compile(p platform) (b *build, err error) {
	b = &build{binary: file{name: "hesod", executable: true}}
	if b.target, err = find(p.String()); err != nil {
		return nil, err
	}
	if p.os == "windows" {
		b.binary.name += ".exe"
	}
	scratch, err := os.MkdirTemp("", "hesod-pack-")
	if err != nil {
		return nil, err
	}
	defer func() { _ = os.RemoveAll(scratch) }()
	path := filepath.Join(scratch, b.binary.name)
	if _, err := goFor(p, "build", "-trimpath", "-buildvcs=false", "-ldflags=-s -w", "-o", path, mainPackage); err != nil {
		return nil, err
	}
	if b.binary.data, err = os.ReadFile(path); err != nil {
		return nil, err
	}
	if b.notices, err = notices(p); err != nil {
		return nil, err
	}
	b.licences, err = collect(".", ownLicences...)
	b.licences = append(b.licences, b.notices)
	return b, err
}

// goFor runs Go for the oldest processors of a platform, and gives its output.
func goFor(p platform, args ...string) ([]byte, error) {
	cmd := exec.Command("go", args...)
	cmd.Env = append(os.Environ(), "CGO_ENABLED=0", "GOOS="+p.os, "GOARCH="+p.arch, "GOAMD64=v1", "GOARM64=v8.0", "GOWORK=off")
	cmd.Stderr = os.Stderr
	output, err := cmd.Output()
	if err != nil {
		return nil, fmt.Errorf("go %s for %s: %w", args[0], p, err)
	}
	return output, nil
}
