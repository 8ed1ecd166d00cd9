package main

import (
	"context"
	"fmt"
	"os"
	"os/exec"
)

// user runs hesod with a state folder, and so a key and pins, of their own.
type user struct {
	binary string
	home   string
}

func (u user) command(ctx context.Context, args ...string) *exec.Cmd {
	cmd := exec.CommandContext(ctx, u.binary, args...)
	cmd.Env = append(os.Environ(), "HESOD_HOME="+u.home)
	cmd.Stderr = os.Stderr
	return cmd
}

// output runs one verb on the command line.
func (u user) output(ctx context.Context, verb string, args ...string) ([]byte, error) {
	stdout, err := u.command(ctx, append([]string{verb}, args...)...).Output()
	if err != nil {
		return nil, fmt.Errorf("hesod %s: %w\n%.1000s", verb, err, stdout)
	}
	return stdout, nil
}
