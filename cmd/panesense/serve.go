package main

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"log"
	"net"
	"net/http"
	"time"

	"github.com/rs/zerolog"
	"github.com/spf13/cobra"

	"github.com/panesense/panesense/api"
	"github.com/panesense/panesense/service"
	"github.com/panesense/panesense/service/herdr"
	"github.com/panesense/panesense/service/registry"
	"github.com/panesense/panesense/service/tmux"
	"github.com/panesense/panesense/service/watch"
)

// shutdownGrace is for requests that are being answered. Waits and streams end at once.
const shutdownGrace = 2 * time.Second

func serveCommand(p *process) *cobra.Command {
	cmd := &cobra.Command{
		Use: "serve", Args: takes(0, 0),
		Short: "Run the HTTP service",
		Long: `Runs the HTTP service. The page is at /, and the API's reference at /docs.

Sessions are for your own user, and for callers who send the header "Authorization: Bearer TOKEN". Give a token in
PANESENSE_TOKEN or --token-file: it has no flag of its own, as other users can see a command line. With none, the
server makes one, which the other commands find by themselves and "panesense token" prints.`,
		Example: `  panesense serve
  panesense serve --tmux --herdr
  panesense serve --tmux --allow-input
  PANESENSE_TOKEN=$(openssl rand -hex 16) panesense serve --herdr --listen 0.0.0.0:7263`,
	}
	var settings serveSettings
	settings.addFlags(cmd.Flags())
	cmd.RunE = func(cmd *cobra.Command, _ []string) error { return serve(cmd.Context(), &settings, p) }
	return cmd
}

func serve(ctx context.Context, settings *serveSettings, p *process) error {
	if err := settings.load(p.getenv); err != nil {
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
	if settings.api.Token == "" {
		remove, err := settings.makeToken(p.getenv, listener.Addr())
		if err != nil {
			_ = listener.Close()
			return err
		}
		defer remove()
	}
	if len(sources) > 0 && settings.api.Token == "" && reachesOtherMachines(listener) {
		_ = listener.Close()
		return fmt.Errorf("a watcher would show your panes to anyone who can reach %s: set a token with "+
			"%s=$(openssl rand -hex 16) or --token-file FILE, or listen on %s", settings.listen, tokenVariable, defaultAddress)
	}

	sessions := registry.NewRegistry(settings.sessions)
	settings.api.Log = logger
	settings.api.Version = buildVersion()
	watcher := watch.New(sessions)
	settings.api.Watcher = watcher
	handler := api.New(sessions, settings.api)
	settings.logStart(logger, listener.Addr())
	defer watcher.Wait()
	defer sessions.Close()
	for _, source := range sources {
		watcher.Start(ctx, source, watch.Options{
			Poll: settings.poll, Vocabulary: settings.api.Vocabulary, Agents: settings.api.Agents,
			Log: logger, Classified: handler.CountVerdict,
		})
	}
	return serveUntilDone(ctx, listener, handler, sessions, logger)
}

// makeToken is for a server that was given none. One that only reads can do without.
func (s *serveSettings) makeToken(getenv func(string) string, address net.Addr) (remove func(), err error) {
	dir, err := findStateDir(s.stateDir, getenv)
	path, token := tokenPath(dir, listenAddressOf(address)), ""
	if err == nil {
		token, err = writeToken(path)
	}
	switch {
	case err == nil:
		s.tokenFile = path
		if s.api.AllowInput {
			s.api.Token = token
		}
		return func() { removeToken(token, path) }, nil
	case s.api.AllowInput:
		return nil, fmt.Errorf("--allow-input needs a token, and cannot keep one of its own: %w; set %s or --token-file", err, tokenVariable)
	}
	s.warnings = append(s.warnings, fmt.Sprintf("cannot keep a token (%v): to reach sessions from another account or a container, set %s", err, tokenVariable))
	return func() {}, nil
}

// listenAddressOf spells an address as --listen takes it.
func listenAddressOf(address net.Addr) string {
	if address.Network() == "unix" {
		return unixPrefix + address.String()
	}
	return address.String()
}

func (s *serveSettings) logStart(logger zerolog.Logger, address net.Addr) {
	line := logger.Info().Stringer("address", address).Str("version", buildVersion()).Bool("input", s.api.AllowInput)
	if address.Network() == "tcp" {
		line = line.Str("page", urlOf(address.String())+"/")
	}
	if s.tokenFile != "" {
		line = line.Str("token_file", s.tokenFile)
	}
	line.Msg("listening")
	for _, warning := range s.warnings {
		logger.Warn().Msg(warning)
	}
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

func serveUntilDone(ctx context.Context, listener net.Listener, handler http.Handler, sessions *registry.Registry, logger zerolog.Logger) error {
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
