package api

import (
	"context"
	"log"
	"net"
	"net/http"
	"time"

	"github.com/rs/zerolog"

	"github.com/panesense/panesense/api/internal/connections"
)

// shutdownGrace is for requests that are being answered. Waits and streams end at once.
const shutdownGrace = 2 * time.Second

// Serve answers the listener's connections until the context ends. Then it closes the registry, which ends
// every long poll and stream, and gives other requests a moment to finish.
func (s *Server) Serve(ctx context.Context, listener net.Listener) error {
	server := &http.Server{
		Handler: s, ReadHeaderTimeout: 10 * time.Second, IdleTimeout: 2 * time.Minute, MaxHeaderBytes: 64 << 10,
		ErrorLog: log.New(s.config.Log.With().Str(zerolog.LevelFieldName, "warn").Logger(), "", 0),
	}
	failed := make(chan error, 1)
	go func() { failed <- connections.Serve(server, listener, s.limits) }()
	select {
	case err := <-failed:
		return err
	case <-ctx.Done():
	}
	s.sessions.Close()
	grace, cancel := context.WithTimeout(context.WithoutCancel(ctx), shutdownGrace)
	defer cancel()
	if server.Shutdown(grace) != nil {
		_ = server.Close() // only stalled clients are left
	}
	<-failed
	s.config.Log.Info().Msg("stopped")
	return nil
}
