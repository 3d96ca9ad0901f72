package main

import (
	"context"
	"fmt"
	"io"
	"net"
	"net/http"
	"strings"
	"time"
)

const healthcheckHelp = `Usage: panesense healthcheck [flags]

Prints a running server's /healthz, and exits with 1 if it does not answer. The container's HEALTHCHECK runs this.

Example:
  panesense healthcheck --listen unix:/run/user/1000/panesense.sock
`

func healthcheck(ctx context.Context, args []string, p *process) error {
	flags := newFlagSet("healthcheck", healthcheckHelp)
	listenAddress := flags.String("listen", defaultAddress, "the server's `ADDRESS`, as given to serve")
	if _, err := flags.parse(args, p, 0); err != nil {
		return err
	}
	network, address := dialTarget(*listenAddress)
	client := http.Client{Timeout: 3 * time.Second, Transport: &http.Transport{
		DisableKeepAlives: true,
		DialContext: func(ctx context.Context, _, _ string) (net.Conn, error) {
			return new(net.Dialer).DialContext(ctx, network, address)
		},
	}}
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, "http://localhost/healthz", http.NoBody)
	if err != nil {
		return err
	}
	response, err := client.Do(request)
	if err != nil {
		return fmt.Errorf("no server answers at %s: %w", *listenAddress, err)
	}
	defer response.Body.Close()
	if response.StatusCode != http.StatusOK {
		return fmt.Errorf("the server at %s answered %s", *listenAddress, response.Status)
	}
	_, err = io.Copy(p.stdout, response.Body)
	return err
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
