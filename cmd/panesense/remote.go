package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"net"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"syscall"
	"time"

	"al.essio.dev/pkg/shellescape"
	"github.com/spf13/cobra"

	"github.com/panesense/panesense/api/client"
	"github.com/panesense/panesense/service"
)

// A command that follows "panesense serve &", or the start of an agent, gives each a moment.
var serverStart, agentStart = 3 * time.Second, 10 * time.Second

// remote is the server that a command calls, as its flags name it.
type remote struct {
	url, tokenFile string
}

func (r *remote) addFlags(cmd *cobra.Command) {
	cmd.Flags().StringVar(&r.url, "url", "", "the server's `URL`, or unix:PATH (default: PANESENSE_LISTEN, or http://"+defaultAddress+")")
	cmd.Flags().StringVar(&r.tokenFile, "token-file", "", "a `FILE` that holds the token, in place of "+tokenVariable+" or the server's own file")
}

func (r *remote) address(getenv func(string) string) string {
	return cmp.Or(r.url, urlOf(cmp.Or(getenv(variableOf("listen")), defaultAddress)))
}

// urlOf is where to call a server that has this --listen.
func urlOf(listenAddress string) string {
	network, address := dialTarget(listenAddress)
	if network == "unix" {
		return unixPrefix + address
	}
	return "http://" + address
}

// dialTarget reaches a server that listens on every address through the loopback one.
func dialTarget(listenAddress string) (network, address string) {
	if path, isSocket := strings.CutPrefix(listenAddress, unixPrefix); isSocket {
		return "unix", path
	}
	if host, port, err := net.SplitHostPort(listenAddress); err == nil && (host == "" || net.ParseIP(host).IsUnspecified()) {
		return "tcp", net.JoinHostPort("127.0.0.1", port)
	}
	return "tcp", listenAddress
}

// client has the token that the user gave, or else the one that the server at that address made.
func (r *remote) client(getenv func(string) string) (*client.Client, error) {
	address := r.address(getenv)
	token, err := loadToken(getenv(tokenVariable), r.tokenFile)
	if err == nil && token == "" {
		address, token, err = findToken(getenv, address)
	}
	if err != nil {
		return nil, err
	}
	server, err := client.New(address, token)
	if err != nil {
		return nil, misuse("%w", err)
	}
	return server, nil
}

// findToken looks for a server's own token. "localhost" can be two servers, so it also returns the exact
// address to which the token belongs.
func findToken(getenv func(string) string, address string) (exact, token string, err error) {
	network, targets := "unix", []string{strings.TrimPrefix(address, unixPrefix)}
	prefix := unixPrefix
	if !strings.HasPrefix(address, unixPrefix) {
		network, targets = "tcp", hostsOf(address)
		prefix = "http://"
	}
	for _, target := range targets {
		if path, err := tokenPath(getenv, network, target); err == nil {
			if token, err := loadToken("", path); !errors.Is(err, fs.ErrNotExist) {
				return prefix + target, token, err
			}
		}
	}
	return address, "", nil
}

// hostsOf is the listen addresses that a URL can stand for. One with TLS or a path is a proxy's, and stands for none.
func hostsOf(address string) []string {
	parsed, err := url.Parse(address)
	if err != nil || parsed.Scheme != "http" || strings.Trim(parsed.Path, "/") != "" {
		return nil
	}
	port := cmp.Or(parsed.Port(), "80")
	if parsed.Hostname() == "localhost" {
		return []string{net.JoinHostPort("127.0.0.1", port), net.JoinHostPort("::1", port)}
	}
	_, target := dialTarget(net.JoinHostPort(parsed.Hostname(), port))
	return []string{target}
}

// connect waits for a server that is starting, until it has looked at its panes once.
func (r *remote) connect(ctx context.Context, getenv func(string) string) (*client.Client, error) {
	anonymous, err := client.New(r.address(getenv), "")
	if err != nil {
		return nil, misuse("%w", err)
	}
	isDown := false
	retry(ctx, serverStart, func() bool {
		var sources []service.SourceStatus
		sources, err = anonymous.Sources(ctx)
		isDown = errors.Is(err, syscall.ECONNREFUSED) || errors.Is(err, fs.ErrNotExist)
		return isDown || slices.ContainsFunc(sources, func(s service.SourceStatus) bool { return !s.OK && s.Errors == 0 })
	})
	if isDown {
		return nil, fmt.Errorf("%w; start a server with \"panesense serve --tmux --allow-input\", or name one with --url", err)
	}
	if _, refused := errors.AsType[*client.Problem](err); err != nil && !refused { // a proxy may want the token here too
		return nil, err
	}
	// A server has written its token by the time that it answers.
	return r.client(getenv)
}

// awaitSession waits for a pane whose agent is starting.
func awaitSession(ctx context.Context, server *client.Client, id string, wait time.Duration) (err error) {
	retry(ctx, min(wait, agentStart), func() bool {
		_, err = server.Session(ctx, id)
		return hasStatus(err, http.StatusNotFound)
	})
	if hasStatus(err, http.StatusNotFound) {
		return fmt.Errorf("the server sees no agent in %s; \"panesense ls\" lists the panes in which it does. "+
			"It needs --tmux or --herdr to watch panes", paneName(id))
	}
	return err
}

// retry calls a function until it returns false, or the time is up.
func retry(ctx context.Context, limit time.Duration, again func() bool) {
	for deadline := time.Now().Add(limit); again() && ctx.Err() == nil && time.Now().Before(deadline); {
		time.Sleep(25 * time.Millisecond)
	}
}

func hasStatus(err error, status int) bool {
	problem, refused := errors.AsType[*client.Problem](err)
	return refused && problem.Status == status
}

// sessionID takes a tmux pane by its own name, "%3", as well as any session's id.
func sessionID(pane string) string {
	if number, isTmux := strings.CutPrefix(pane, "%"); isTmux {
		return "tmux:" + number
	}
	return pane
}

// paneName is the shortest name that sessionID takes.
func paneName(id string) string {
	if number, isTmux := strings.CutPrefix(id, "tmux:"); isTmux {
		return "%" + number
	}
	return id
}

// commandLine spells a command for the same server, to give as advice.
func (r *remote) commandLine(words ...string) string {
	return shellescape.QuoteCommand(slices.Concat([]string{"panesense"}, words, r.flags()))
}

// flags is those that name this server again.
func (r *remote) flags() (words []string) {
	if r.url != "" {
		words = append(words, "--url", r.url)
	}
	if r.tokenFile != "" {
		words = append(words, "--token-file", r.tokenFile)
	}
	return words
}
