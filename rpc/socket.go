package rpc

import (
	"context"
	"errors"
	"net"
	"sync"
	"time"

	"go.uber.org/zap"
)

// acceptPause is the wait after a failed accept, as when file descriptors run out.
const acceptPause = 100 * time.Millisecond

// ServeSocket serves any number of clients on a unix socket that only this user
// can open. Each client's first bytes decide its framing. When ctx is cancelled
// it removes the socket, cancels the running calls, sends their replies and
// returns nil.
func (s *Server) ServeSocket(ctx context.Context, path string) error {
	listener, err := claimSocket(path)
	if err != nil {
		return err
	}
	s.log().Info("listening", zap.String("socket", path))
	var running sync.WaitGroup
	defer running.Wait()
	running.Go(func() {
		<-ctx.Done()
		if err := listener.Close(); err != nil {
			s.log().Warn("cannot remove the socket", zap.Error(err))
		}
	})
	for {
		client, err := listener.Accept()
		switch {
		case err == nil:
			running.Go(func() { s.serveClient(ctx, client) })
		case errors.Is(err, net.ErrClosed):
			return nil
		default:
			s.log().Warn("cannot accept a client", zap.Error(err))
			time.Sleep(acceptPause)
		}
	}
}

func (s *Server) serveClient(ctx context.Context, client net.Conn) {
	c := s.newConnection(client, client)
	c.start = func() error {
		c.out.framing = c.in.sniff()
		return nil
	}
	c.probe = func() error {
		_, err := client.Write(nil)
		return err
	}
	s.log().Debug("a client connected")
	err := errors.Join(c.serve(ctx), client.Close())
	s.log().Debug("a client left", zap.Error(err))
}
