package main

import (
	"os"
	"strings"
	"time"

	"github.com/rs/zerolog"

	"github.com/panesense/panesense/api"
	"github.com/panesense/panesense/service/registry"
)

const serveHelp = `Usage: panesense serve [flags]

Runs the HTTP service. The page is at /, and the API's reference at /docs.

With PANESENSE_TOKEN or --token-file, requests need the header "Authorization: Bearer TOKEN". The token has no
flag of its own, as other users can see a command line. With --allow-input and no token, the server makes
one, in a file that only you can read and that the other commands find by themselves.

Examples:
  panesense serve
  panesense serve --tmux --herdr
  panesense serve --tmux --allow-input --agents all
  PANESENSE_TOKEN=$(openssl rand -hex 16) panesense serve --herdr --listen 0.0.0.0:7263
`

type serveSettings struct {
	listen                  string
	api                     api.Config
	sessions                registry.Config
	tmux, herdr             bool
	tmuxSocket, herdrSocket string
	poll                    time.Duration
	// emptyToken is a variable that is set to nothing, as when the command that should have made a token failed.
	emptyToken bool
	logLevel   zerolog.Level
}

func parseServe(args []string, p *process) (s serveSettings, err error) {
	flags := newFlagSet("serve", serveHelp)
	flags.StringVar(&s.listen, "listen", defaultAddress, "the `ADDRESS`: HOST:PORT, or unix:PATH for a socket with mode 0600")
	tokenFile := flags.String("token-file", "", "a `FILE` that holds the bearer token")
	flags.Func("allow-host", "further `NAMES`, with commas, by which sessions can be reached when there is no token", func(names string) error {
		s.api.AllowHosts = append(s.api.AllowHosts, strings.Fields(strings.ReplaceAll(names, ",", " "))...)
		return nil
	})
	flags.BoolVar(&s.api.AllowInput, "allow-input", false, "let callers with the token type into watched panes: ask, answer and interrupt")
	flags.agentsVar(&s.api.Agents)
	flags.maxBodyVar(&s.api.MaxBody)
	vocabulary := flags.vocabularyFlag()
	flags.durationVar(&s.sessions.Settle, "settle", registry.DefaultSettle, "the `DURATION` for which a reply must stand to be a success")
	flags.durationVar(&s.sessions.SessionTTL, "session-ttl", registry.DefaultSessionTTL, "the `DURATION` for which a session lives without a frame")
	flags.IntVar(&s.sessions.MaxSessions, "max-sessions", registry.DefaultMaxSessions, "refuse new sessions past `N`")
	flags.BoolVar(&s.tmux, "tmux", false, "keep a session for each tmux pane that shows an agent")
	flags.StringVar(&s.tmuxSocket, "tmux-socket", "", "the `PATH` of tmux's socket; implies --tmux")
	flags.BoolVar(&s.herdr, "herdr", false, "keep a session for each herdr pane that shows an agent")
	flags.StringVar(&s.herdrSocket, "herdr-socket", "", "the `PATH` of herdr's socket; implies --herdr")
	flags.durationVar(&s.poll, "poll", registry.DefaultPoll, "the `DURATION` between two looks at the watched panes")
	logLevel := flags.String("log-level", "info", "the `LEVEL`: debug (with each request), info, warn or error")
	if _, err := flags.parse(args, p, 0); err != nil {
		return s, err
	}
	if s.sessions.MaxSessions < 1 {
		return s, misuse("--max-sessions must be 1 or more")
	}
	if s.logLevel, err = zerolog.ParseLevel(*logLevel); err != nil || s.logLevel == zerolog.NoLevel {
		return s, misuse("--log-level is debug, info, warn or error")
	}
	s.tmux = s.tmux || s.tmuxSocket != ""
	s.herdr = s.herdr || s.herdrSocket != ""
	if s.api.Token, err = loadToken(p.getenv(tokenVariable), *tokenFile); err != nil {
		return s, err
	}
	_, isSet := os.LookupEnv(tokenVariable) // getenv cannot tell
	if s.emptyToken = isSet && s.api.Token == ""; s.emptyToken && s.api.AllowInput {
		return s, misuse("%s is set but empty: give it a value, or unset it and the server will make a token", tokenVariable)
	}
	s.api.Vocabulary, err = loadVocabulary(*vocabulary)
	return s, err
}
