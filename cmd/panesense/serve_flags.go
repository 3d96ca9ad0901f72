package main

import (
	"errors"
	"os"
	"strings"
	"time"

	"github.com/rs/zerolog"

	"github.com/spf13/pflag"

	"github.com/panesense/panesense/api"
	"github.com/panesense/panesense/service/registry"
	"github.com/panesense/panesense/service/watch"
)

type serveSettings struct {
	listen, tokenFile, stateDir, vocabularyFile string
	api                                         api.Config
	sessions                                    registry.Config
	tmux, herdr, noRecords                      bool
	tmuxSocket, herdrSocket                     string
	poll                                        time.Duration
	// warnings are logged once the server listens.
	warnings []string
	logLevel zerolog.Level
}

func (s *serveSettings) addFlags(flags *pflag.FlagSet) {
	flags.StringVar(&s.listen, "listen", defaultAddress, "the `ADDRESS`: HOST:PORT, or unix:PATH for a socket with mode 0600")
	flags.StringVar(&s.tokenFile, "token-file", "", "a `FILE` that holds the bearer token")
	stateDirFlag(flags, &s.stateDir)
	flags.Func("allow-host", "further `NAMES`, with commas, by which sessions can be reached when there is no token", func(names string) error {
		s.api.AllowHosts = append(s.api.AllowHosts, strings.Fields(strings.ReplaceAll(names, ",", " "))...)
		return nil
	})
	flags.BoolVar(&s.api.AllowInput, "allow-input", false, "let callers with the token type into watched panes: ask, answer, interrupt and dismiss")
	agentsFlag(flags, &s.api.Agents)
	maxBodyFlag(flags, &s.api.MaxBody)
	vocabularyFlag(flags, &s.vocabularyFile)
	durationFlag(flags, &s.sessions.Settle, "settle", registry.DefaultSettle, "the `DURATION` for which a reply must stand to be a success")
	durationFlag(flags, &s.sessions.SessionTTL, "session-ttl", registry.DefaultSessionTTL, "the `DURATION` for which a session lives without a frame")
	flags.IntVar(&s.sessions.MaxSessions, "max-sessions", registry.DefaultMaxSessions, "refuse new sessions past `N`")
	flags.BoolVar(&s.tmux, "tmux", false, "keep a session for each tmux pane that shows an agent")
	flags.StringVar(&s.tmuxSocket, "tmux-socket", "", "the `PATH` of tmux's socket; implies --tmux")
	flags.BoolVar(&s.herdr, "herdr", false, "keep a session for each herdr pane that shows an agent")
	flags.StringVar(&s.herdrSocket, "herdr-socket", "", "the `PATH` of herdr's socket; implies --herdr")
	flags.BoolVar(&s.noRecords, "no-records", false, "read no agent's record of its conversation, so that exact replies need hooks")
	durationFlag(flags, &s.poll, "poll", watch.DefaultPoll, "the `DURATION` between two looks at the watched panes")
	parsedFlag(flags, &s.logLevel, "log-level", "info", "the `LEVEL`: debug (with each request), info, warn or error", parseLogLevel)
}

func parseLogLevel(name string) (zerolog.Level, error) {
	if level, err := zerolog.ParseLevel(name); err == nil && level != zerolog.NoLevel {
		return level, nil
	}
	return 0, errors.New("give debug, info, warn or error")
}

// load checks the flags against each other, and reads the files that they name.
func (s *serveSettings) load(getenv func(string) string) (err error) {
	if s.sessions.MaxSessions < 1 {
		return misuse("--max-sessions must be 1 or more")
	}
	s.tmux = s.tmux || s.tmuxSocket != ""
	s.herdr = s.herdr || s.herdrSocket != ""
	if s.api.Token, err = loadToken(getenv(tokenVariable), s.tokenFile); err != nil {
		return err
	}
	s.warnings = tokenWarnings(s.api.Token, s.tokenFile)
	// A variable that is set to nothing usually means that the command which should have made a token failed.
	if _, isSet := os.LookupEnv(tokenVariable); isSet && s.api.Token == "" {
		if s.api.AllowInput {
			return misuse("%s is set but empty: give it a value, or unset it and the server will make a token", tokenVariable)
		}
		s.warnings = append(s.warnings, tokenVariable+" is set but empty, so the server makes a token of its own")
	}
	if s.api.AllowInput && !s.tmux && !s.herdr {
		s.warnings = append(s.warnings, "only watched panes take input: add --tmux or --herdr")
	}
	s.api.Vocabulary, err = loadVocabulary(s.vocabularyFile)
	return err
}
