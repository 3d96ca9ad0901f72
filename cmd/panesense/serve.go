package main

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"net"
	"time"

	"github.com/rs/zerolog"
	"github.com/spf13/cobra"

	"github.com/panesense/panesense/api"
	"github.com/panesense/panesense/service"
	"github.com/panesense/panesense/service/herdr"
	"github.com/panesense/panesense/service/journal"
	"github.com/panesense/panesense/service/registry"
	"github.com/panesense/panesense/service/tmux"
	"github.com/panesense/panesense/service/watch"
)

const (
	defaultAddress = "127.0.0.1:7263"
	unixPrefix     = api.UnixPrefix
)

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
	if p.getenv("GOGC") == "" && p.getenv("GOMEMLIMIT") == "" {
		go paceCollector(ctx)
	}
	logger := newLogger(p.stderr, settings.logLevel)
	sources := settings.sources(p.getenv, logger)
	if settings.listen == unixPrefix {
		return misuse("--listen unix:PATH needs a path")
	}
	listener, err := api.Listen(ctx, settings.listen)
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

	settings.logStart(logger, listener.Addr())
	sessions := registry.NewRegistry(settings.sessions)
	settings.api.Log = logger
	settings.api.Version = buildVersion()
	settings.api.Journal = settings.openJournal(p.getenv, logger)
	watcher := watch.New(sessions)
	settings.api.Watcher = watcher
	handler := api.New(sessions, settings.api)
	defer watcher.Wait()
	defer sessions.Close()
	for _, source := range sources {
		watcher.Start(ctx, source, watch.Options{
			Poll: settings.poll, Vocabulary: settings.api.Vocabulary, Agents: settings.api.Agents, NoRecords: settings.noRecords,
			Log: logger, Classified: handler.CountVerdict,
		})
	}
	return handler.Serve(ctx, listener)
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
		s.tokenFile, s.api.MadeToken = path, token
		return func() { removeToken(token, path) }, nil
	case s.api.AllowInput:
		return nil, fmt.Errorf("--allow-input needs a token, and cannot keep one of its own: %w; set %s or --token-file", err, tokenVariable)
	}
	s.warnings = append(s.warnings, fmt.Sprintf("cannot keep a token (%v): to reach sessions from another account or a container, set %s", err, tokenVariable))
	return func() {}, nil
}

// openJournal is nil for a server that types nothing, which so writes nothing.
func (s *serveSettings) openJournal(getenv func(string) string, logger zerolog.Logger) *journal.Journal {
	if !s.api.AllowInput {
		return nil
	}
	dir, err := findStateDir(s.stateDir, getenv)
	if err != nil {
		logger.Warn().Msgf("cannot keep a journal (%v), so an ask that is repeated after a restart would run again", err)
		return nil
	}
	return journal.Open(dir, logger)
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

func newLogger(out io.Writer, level zerolog.Level) zerolog.Logger {
	if isTerminal(out) {
		out = zerolog.ConsoleWriter{Out: out, TimeFormat: time.TimeOnly}
	}
	return zerolog.New(zerolog.SyncWriter(out)).Level(level).With().Timestamp().Logger()
}
