package main

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"log"
	"net"
	"net/http"
	"sync"
	"time"

	"github.com/rs/zerolog"

	"github.com/panesense/panesense/api"
	"github.com/panesense/panesense/service"
	"github.com/panesense/panesense/service/herdr"
	"github.com/panesense/panesense/service/tmux"
)

// shutdownGrace is for requests that are being answered. Waits and streams end at once.
const shutdownGrace = 2 * time.Second

func serve(ctx context.Context, args []string, p *process) error {
	settings, err := parseServe(args, p)
	if err != nil {
		return err
	}
	ctx, stop := untilSignal(ctx)
	defer stop()
	logger := newLogger(p.stderr, settings.logLevel)
	sources := settings.sources(p.getenv, logger)
	listener, err := listen(ctx, settings.listen)
	if err != nil {
		return err
	}
	if len(sources) > 0 && settings.api.Token == "" && reachesOtherMachines(listener) {
		_ = listener.Close()
		return fmt.Errorf("a watcher would show your panes to anyone who can reach %s: set a token with "+
			"%s=$(openssl rand -hex 16) or --token-file FILE, or listen on %s", settings.listen, tokenVariable, defaultAddress)
	}

	sessions := service.NewRegistry(settings.sessions)
	settings.api.Log, settings.api.Version = logger, buildVersion()
	handler := api.New(sessions, settings.api)
	logger.Info().Str("address", listener.Addr().String()).Str("version", buildVersion()).Bool("token", settings.api.Token != "").Msg("listening")
	var watchers sync.WaitGroup
	defer watchers.Wait()
	defer sessions.Close()
	for _, source := range sources {
		watchers.Go(func() {
			sessions.Watch(ctx, source, service.WatchOptions{
				Poll: settings.poll, Vocabulary: settings.api.Vocabulary, Agents: settings.agents,
				Log: logger, Classified: handler.CountVerdict,
			})
		})
	}
	return serveUntilDone(ctx, listener, handler, sessions, logger)
}

func (s *serveSettings) sources(getenv func(string) string, logger zerolog.Logger) []service.Source {
	var sources []service.Source
	if s.tmux {
		sources = append(sources, &tmux.Source{Socket: s.tmuxSocket})
	}
	if s.herdr {
		sources = append(sources, &herdr.Source{Socket: cmp.Or(s.herdrSocket, herdr.DefaultSocket(getenv)), Log: logger})
	}
	return sources
}

func serveUntilDone(ctx context.Context, listener net.Listener, handler http.Handler, sessions *service.Registry, logger zerolog.Logger) error {
	server := &http.Server{
		Handler: handler, ReadHeaderTimeout: 10 * time.Second, IdleTimeout: 2 * time.Minute, MaxHeaderBytes: 64 << 10,
		ErrorLog: log.New(logger.With().Str(zerolog.LevelFieldName, "warn").Logger(), "", 0),
	}
	failed := make(chan error, 1)
	go func() { failed <- server.Serve(listener) }()
	select {
	case err := <-failed:
		return err
	case <-ctx.Done():
	}
	sessions.Close()
	grace, cancel := context.WithTimeout(context.WithoutCancel(ctx), shutdownGrace)
	defer cancel()
	if server.Shutdown(grace) != nil {
		_ = server.Close() // only stalled clients are left
	}
	<-failed
	logger.Info().Msg("stopped")
	return nil
}

func newLogger(out io.Writer, level zerolog.Level) zerolog.Logger {
	if isTerminal(out) {
		out = zerolog.ConsoleWriter{Out: out, TimeFormat: time.TimeOnly}
	}
	return zerolog.New(zerolog.SyncWriter(out)).Level(level).With().Timestamp().Logger()
}
