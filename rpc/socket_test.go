//go:build unix

package rpc

import (
	"bufio"
	"context"
	"errors"
	"io/fs"
	"net"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/hesod/hesod/internal/fault"
)

// socketPath is shorter than one under t.TempDir, which can pass the system's limit.
func socketPath(t *testing.T) string {
	dir, err := os.MkdirTemp("", "rpc")
	succeed(t, err)
	t.Cleanup(func() { succeed(t, os.RemoveAll(dir)) })
	return filepath.Join(dir, "s")
}

// listenOn gives a function that shuts the server down.
func listenOn(t *testing.T, server *Server, path string) (stop func()) {
	ctx, cancel := context.WithCancel(t.Context())
	served := make(chan error, 1)
	go func() { served <- server.ServeSocket(ctx, path) }()
	stop = sync.OnceFunc(func() {
		cancel()
		succeed(t, receiveFrom(t, served))
	})
	t.Cleanup(stop)
	return stop
}

func dialPeer(t *testing.T, path string, framing Framing) *peer {
	deadline := time.Now().Add(patience)
	conn, err := net.Dial("unix", path)
	for ; err != nil && time.Now().Before(deadline); conn, err = net.Dial("unix", path) {
		time.Sleep(time.Millisecond)
	}
	succeed(t, err)
	succeed(t, conn.SetDeadline(deadline))
	t.Cleanup(func() { _ = conn.Close() })
	return &peer{t: t, to: conn, from: conn, replies: bufio.NewReader(conn), framing: framing}
}

func leaveStaleSocket(t *testing.T, path string) {
	listener, err := net.ListenUnix("unix", &net.UnixAddr{Name: path})
	succeed(t, err)
	listener.SetUnlinkOnClose(false)
	succeed(t, listener.Close())
}

func TestSocketServesEachClientInItsFraming(t *testing.T) {
	path, r := socketPath(t), newRig()
	leaveStaleSocket(t, path)
	stop := listenOn(t, r.Server, path)
	var peers []*peer
	for i := range 20 {
		p := dialPeer(t, path, Framing(i%2))
		p.send(requestText(i, "hold", "null"))
		r.await(t, "held")
		peers = append(peers, p)
	}
	if file, err := os.Stat(path); err != nil || file.Mode().Perm() != 0o600 {
		t.Errorf("got %v, %v; want mode 0600", file, err)
	}
	stop()
	for _, p := range peers {
		p.expect(`"method":"ready"`, `"methods":["echo","hold","fail","count"]`)
		p.expect(`"code":-32800`)
		p.expectEnd()
	}
	if left, err := os.ReadDir(filepath.Dir(path)); err != nil || len(left) > 0 {
		t.Errorf("left behind: %v, %v", left, err)
	}
}

func TestHalfClosedClientIsAnsweredAndDeadOneCancelled(t *testing.T) {
	path, r := socketPath(t), newRig()
	listenOn(t, r.Server, path)
	waiting, dead := dialPeer(t, path, Lines), dialPeer(t, path, Lines)
	waiting.send(requestText(1, "hold", "null"))
	succeed(t, waiting.to.(*net.UnixConn).CloseWrite())
	r.await(t, "held")
	dead.send(requestText(1, "hold", "null"))
	r.await(t, "held")
	succeed(t, dead.to.Close())
	r.await(t, "cancelled")
	close(r.gate)
	waiting.expect(`"method":"ready"`)
	waiting.expect(`"result":"released"`)
	waiting.expectEnd()
}

func TestClientThatDoesNotReadSlowsOnlyItself(t *testing.T) {
	path, r := socketPath(t), newRig()
	stop := listenOn(t, r.Server, path)
	deaf := dialPeer(t, path, Lines)
	deaf.send(requestText(1, "echo", `"`+strings.Repeat("x", 4<<20)+`"`))
	deaf.expect(`"method":"ready"`)
	deaf.send(requestText(2, "hold", "null"))
	r.await(t, "held")
	deaf.send(`{"jsonrpc":"2.0","method":"$/cancelRequest","params":{"id":2}}`)
	r.await(t, "cancelled")

	other := dialPeer(t, path, Lines)
	other.write("x\n")
	other.expect(`"method":"ready"`)
	other.expect(codeParse)
	other.expectAlive()
	stop()
}

func TestSocketPathsThatAreRefused(t *testing.T) {
	live, file, link := socketPath(t), socketPath(t), socketPath(t)
	listener, err := net.Listen("unix", live)
	succeed(t, err)
	defer func() { succeed(t, listener.Close()) }()
	succeed(t, os.WriteFile(file, nil, 0o600))
	succeed(t, os.Symlink(file, link))
	for path, want := range map[string]string{
		live:                            "another process is listening",
		file:                            "not a socket",
		link:                            "not a socket",
		file + "-missing/s":             "no such file",
		file + strings.Repeat("x", 200): "too long",
		"":                              "not a path",
	} {
		if err := newRig().ServeSocket(t.Context(), path); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %s", path, err, want)
		}
	}
	for _, kept := range []string{live, file, link} {
		_, err := os.Lstat(kept)
		succeed(t, err)
	}
}

func TestOneOfRacingDaemonsGetsTheSocket(t *testing.T) {
	path := socketPath(t)
	for range 100 {
		leaveStaleSocket(t, path)
		won := make(chan *socketFile, 8)
		var racers sync.WaitGroup
		for range cap(won) {
			racers.Go(func() {
				if socket, err := claimSocket(path); err == nil {
					won <- socket
				} else if fault.From(err).Code != "socket_in_use" {
					t.Error(err)
				}
			})
		}
		if racers.Wait(); len(won) != 1 {
			t.Fatalf("%d daemons are listening", len(won))
		}
		succeed(t, (<-won).Close())
		if _, err := os.Lstat(path); !errors.Is(err, fs.ErrNotExist) {
			t.Fatalf("the socket was not removed: %v", err)
		}
	}
}

func TestClosingSparesASuccessorsSocket(t *testing.T) {
	t.Chdir(filepath.Dir(socketPath(t)))
	first, err := claimSocket("@s")
	succeed(t, err)
	succeed(t, os.Remove("@s"))
	second, err := claimSocket("@s")
	succeed(t, err)
	succeed(t, first.Close())
	_, err = os.Lstat("@s")
	succeed(t, errors.Join(err, second.Close()))
}
