//go:build !linux

package worker

import (
	"os"
	"os/exec"
)

// Elsewhere a worker ends when its input closes, and needs none of Linux's refinements.

func ownProgram() (string, error)     { return os.Executable() }
func nameProcess()                    {}
func bindToDaemon(*exec.Cmd)          {}
func pollable(pipe *os.File) *os.File { return pipe }
func widen(*os.File)                  {}
