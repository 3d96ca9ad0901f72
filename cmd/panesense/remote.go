package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"net"
	"net/url"
	"slices"
	"strings"
	"syscall"
	"time"

	"al.essio.dev/pkg/shellescape"
	"github.com/spf13/cobra"

	"github.com/panesense/panesense/api/client"
	"github.com/panesense/panesense/internal/peer"
	"github.com/panesense/panesense/service"
)

// A command that follows "panesense serve &", or the start of an agent, gives each a moment.
var serverStart, agentStart = 3 * time.Second, 10 * time.Second

// remote is the server that a command calls, as its flags name it.
type remote struct {
	url, tokenFile, stateDir string
}

func (r *remote) addFlags(cmd *cobra.Command) {
	cmd.Flags().StringVar(&r.url, "url", "", "the server's `URL`, or unix:PATH (default: PANESENSE_LISTEN, or http://"+defaultAddress+")")
	cmd.Flags().StringVar(&r.tokenFile, "token-file", "", "a `FILE` that holds the token, in place of "+tokenVariable+" or the server's own file")
	stateDirFlag(cmd.Flags(), &r.stateDir)
}

func (r *remote) address(getenv func(string) string) string {
	return cmp.Or(r.url, urlOf(cmp.Or(getenv(variableOf("listen")), defaultAddress)))
}

// urlOf is where to call a server that has this --listen.
func urlOf(listenAddress string) string {
	if strings.HasPrefix(listenAddress, unixPrefix) {
		return listenAddress
	}
	return "http://" + dialled(listenAddress)
}

// dialled reaches a server that listens on every address through the loopback one.
func dialled(listenAddress string) string {
	if host, port, err := net.SplitHostPort(listenAddress); err == nil && (host == "" || net.ParseIP(host).IsUnspecified()) {
		return net.JoinHostPort("127.0.0.1", port)
	}
	return listenAddress
}

// client has the token that the user gave, or else the one that the server at that address made.
func (r *remote) client(getenv func(string) string) (*client.Client, error) {
	address, token, err := r.token(getenv)
	if err != nil {
		return nil, err
	}
	return r.clientWith(address, token)
}

var errStranger = errors.New("another user's program holds that address, so it was sent nothing. " +
	"Start your own server on another (set PANESENSE_LISTEN), or name this one with --url if you trust it")

// clientWith trusts a server that the user has named. Any user can take the default port while our server is down.
func (r *remote) clientWith(address, token string) (*client.Client, error) {
	server, err := client.New(address, token)
	if err != nil {
		return nil, misuse("%w", err)
	}
	server.CheckConnection = func(conn net.Conn) error {
		if r.url == "" && peer.ServedByStranger(conn) {
			return errStranger
		}
		return nil
	}
	return server, nil
}

// token also returns the exact address to which the token belongs, since "localhost" can be two servers.
func (r *remote) token(getenv func(string) string) (address, token string, err error) {
	address = r.address(getenv)
	if token, err = loadToken(getenv(tokenVariable), r.tokenFile); token != "" || err != nil {
		return address, token, err
	}
	dir, err := findStateDir(r.stateDir, getenv)
	if err != nil {
		return address, "", nil //nolint:nilerr // With no such folder there is no token, and the server may need none.
	}
	for _, listening := range listenAddressesOf(address) {
		if token, err := loadToken("", tokenPath(dir, listening)); !errors.Is(err, fs.ErrNotExist) {
			return urlOf(listening), token, err
		}
	}
	return address, "", nil
}

// listenAddressesOf is the listen addresses that a URL can stand for. One with TLS or a path is a proxy's, and stands for none.
func listenAddressesOf(address string) []string {
	if strings.HasPrefix(address, unixPrefix) {
		return []string{address}
	}
	parsed, err := url.Parse(address)
	if err != nil || parsed.Scheme != "http" || strings.Trim(parsed.Path, "/") != "" {
		return nil
	}
	port := cmp.Or(parsed.Port(), "80")
	if parsed.Hostname() == "localhost" {
		return []string{net.JoinHostPort("127.0.0.1", port), net.JoinHostPort("::1", port)}
	}
	return []string{dialled(net.JoinHostPort(parsed.Hostname(), port))}
}

// connect waits for a server that is starting, until it has looked at its panes once.
func (r *remote) connect(ctx context.Context, p *process) (*client.Client, error) {
	for _, warning := range tokenWarnings("", r.tokenFile) {
		fmt.Fprintln(p.stderr, "panesense:", warning)
	}
	return r.reconnect(ctx, p)
}

// reconnect is connect for a command that outlives a server, and so that server's token.
func (r *remote) reconnect(ctx context.Context, p *process) (*client.Client, error) {
	anonymous, err := r.clientWith(r.address(p.getenv), "")
	if err != nil {
		return nil, err
	}
	isDown := false
	retry(ctx, serverStart, func() bool {
		var status client.Status
		status, err = anonymous.Status(ctx)
		isDown = isUnreachable(err)
		return isDown || slices.ContainsFunc(status.Sources, func(s service.SourceStatus) bool { return !s.OK && s.Errors == 0 })
	})
	if isDown {
		return nil, fmt.Errorf("%w; start a server with \"panesense serve --tmux --allow-input\", or name one with --url", err)
	}
	if _, refused := errors.AsType[*client.Problem](err); err != nil && !refused { // a proxy may want the token here too
		return nil, err
	}
	// A server has written its token by the time that it answers.
	return r.client(p.getenv)
}

// isUnreachable includes the hang-up with which Docker answers for a container that does not listen yet.
func isUnreachable(err error) bool {
	return slices.ContainsFunc([]error{syscall.ECONNREFUSED, syscall.ECONNRESET, io.EOF, fs.ErrNotExist}, func(cause error) bool { return errors.Is(err, cause) })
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

// commandLine spells a command for the same server, to give as advice.
func (r *remote) commandLine(words ...string) string {
	return shellescape.QuoteCommand(slices.Concat([]string{"panesense"}, words, r.flags()))
}

// flags is those that name this server again.
func (r *remote) flags() (words []string) {
	for _, flag := range [][]string{{"--url", r.url}, {"--token-file", r.tokenFile}, {"--state-dir", r.stateDir}} {
		if flag[1] != "" {
			words = append(words, flag...)
		}
	}
	return words
}
