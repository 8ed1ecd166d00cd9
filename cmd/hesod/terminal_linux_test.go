package main

import (
	"bytes"
	"fmt"
	"io"
	"os"
	"os/exec"
	"strings"
	"testing"

	"golang.org/x/sys/unix"

	"github.com/hesod/hesod/internal/hesodtest"
)

// onTerminal runs a command with a pseudo-terminal for each output that has no writer, and gives what that was sent.
func onTerminal(t *testing.T, cmd *exec.Cmd, env ...string) string {
	screen, err := os.OpenFile("/dev/ptmx", os.O_RDWR|unix.O_NOCTTY, 0)
	check(t, err)
	defer screen.Close() //nolint:errcheck // it is only read
	check(t, unix.IoctlSetPointerInt(int(screen.Fd()), unix.TIOCSPTLCK, 0))
	number, err := unix.IoctlGetInt(int(screen.Fd()), unix.TIOCGPTN)
	check(t, err)
	terminal, err := os.OpenFile(fmt.Sprint("/dev/pts/", number), os.O_WRONLY|unix.O_NOCTTY, 0)
	check(t, err)
	for _, output := range []*io.Writer{&cmd.Stdout, &cmd.Stderr} {
		if *output == nil {
			*output = terminal
		}
	}
	cmd.Env = append(append(cmd.Env, "TERM=xterm-256color"), env...)
	check(t, cmd.Start())
	check(t, terminal.Close())
	shown, _ := io.ReadAll(screen) // a terminal's end is an error
	_ = cmd.Wait()                 // callers look at the exit code
	return string(shown)
}

func twoPages(t *testing.T) *exec.Cmd {
	return hesodtest.Command(t, "batch", "data:text/html,a", "nowhere")
}

const finishedBar = "=] 2/2, 1 failed"

func TestBatchDrawsABarOnATerminal(t *testing.T) {
	t.Parallel()
	var output bytes.Buffer
	cmd := twoPages(t)
	cmd.Stdout = &output
	shown := onTerminal(t, cmd)
	if !cmd.ProcessState.Success() || !strings.Contains(shown, finishedBar) || !strings.HasSuffix(shown, " \r") || strings.Count(output.String(), "\n") != 2 {
		t.Errorf("%v: the terminal has %q, and the output is %s", cmd.ProcessState, shown, &output)
	}
}

func TestBatchDrawsNoBarElsewhere(t *testing.T) {
	t.Parallel()
	var piped bytes.Buffer
	cmd := twoPages(t)
	cmd.Stderr = &piped
	if shown := onTerminal(t, cmd); piped.Len() > 0 || strings.Contains(shown, finishedBar) || strings.Count(shown, "\n") != 2 {
		t.Errorf("the pipe has %q, and the terminal %q", &piped, shown)
	}
	if shown := onTerminal(t, twoPages(t), "TERM=dumb"); strings.Contains(shown, finishedBar) || strings.Count(shown, "\n") != 2 {
		t.Errorf("a dumb terminal has %q", shown)
	}
}

func TestNoColourOnATerminal(t *testing.T) {
	t.Parallel()
	for line, want := range map[string]string{
		"help":                           "session.stamp",
		"help click":                     "--selector",
		"clcik":                          "click",
		"open --no-such-flag":            "--no-such-flag",
		"open nowhere":                   "invalid_url",
		"batch data:text/html,a nowhere": finishedBar,
		"read data:text/html,%1B[31mred": "red",
		"fill data:text/html,<select><option>%1B[31mred --selector select blue": "red",
		"eval-js throw'\\x1b[31mred'":                                           "red",
	} {
		shown := onTerminal(t, hesodtest.Command(t, strings.Fields(line)...), "NO_COLOR=1")
		if strings.Contains(shown, "\x1b") || !strings.Contains(shown, want) {
			t.Errorf("%s: want %q and no escape in %q", line, want, shown)
		}
	}
}
