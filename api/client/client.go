// Package client calls a panesense server. The commands of the panesense program are built on it.
//
//	server, err := client.New("http://localhost:7263", token)
//	turn, err := server.Ask(ctx, "tmux:3", client.Prompt{Text: "run the tests"}, 10*time.Minute)
//	if err == nil && turn.IsWholeSuccess() {
//		fmt.Println(turn.Response)
//	}
//
// A refusal is a [*Problem]. A long poll that ends early is no error: its Wait says why it ended.
package client

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/url"
	"strings"
	"time"

	"github.com/panesense/panesense/detector/verdict"
)

// patience is how long a server may take to answer, on top of the wait that it was given.
const patience = 30 * time.Second

// Client is one server. It is safe for concurrent use.
type Client struct {
	// CheckConnection, if set, sees each connection before a byte is sent on it. Its error ends the call.
	CheckConnection func(net.Conn) error

	// address is as it was given, and base what paths are added to.
	address, base string
	token         string
	http          *http.Client
}

// New takes a URL such as "http://localhost:7263", or "unix:PATH" for a socket. The token can be empty.
// It goes to that address alone: the client uses no proxy, and follows no redirect.
func New(address, token string) (*Client, error) {
	// On a reused connection that breaks, net/http would repeat an ask by itself, perhaps to a restarted server.
	transport := &http.Transport{DisableKeepAlives: true}
	c := &Client{address: address, base: strings.TrimRight(address, "/"), token: token, http: &http.Client{
		Transport:     transport,
		CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse },
	}}
	if c.socket() != "" {
		c.base = "http://localhost"
	}
	transport.DialContext = c.dial
	parsed, err := url.Parse(c.base)
	if err != nil || parsed.Host == "" || parsed.Scheme != "http" && parsed.Scheme != "https" || strings.ContainsAny(c.base, "?#") {
		return nil, fmt.Errorf("%q is not a server's address: give http://HOST:PORT, or unix:PATH", address)
	}
	return c, nil
}

func (c *Client) socket() string {
	if path, isSocket := strings.CutPrefix(c.address, "unix:"); isSocket {
		return path
	}
	return ""
}

func (c *Client) dial(ctx context.Context, network, address string) (net.Conn, error) {
	if path := c.socket(); path != "" {
		network, address = "unix", path
	}
	conn, err := new(net.Dialer).DialContext(ctx, network, address)
	if err == nil && c.CheckConnection != nil {
		if err := c.CheckConnection(conn); err != nil {
			return nil, errors.Join(err, conn.Close())
		}
	}
	return conn, err
}

// Problem is a server's refusal.
type Problem struct {
	Status int `json:"status"`
	// Detail gives the cause and the cure.
	Detail string `json:"detail"`
	// Reason says why a pane was not free, or a step failed. Only some refusals with status 409 have one.
	Reason verdict.Reason `json:"reason,omitempty"`
	// Step is the one at which an act stopped. At "wait", nothing had been typed.
	Step string `json:"step,omitempty"`
}

func (p *Problem) Error() string { return p.Detail }

// request is one call. The server may hold it for as long as wait.
type request struct {
	method, path string
	query        url.Values
	wait         time.Duration
	body         any
	key          string
}

// call decodes the reply into out, unless that is nil.
func (c *Client) call(ctx context.Context, r request, out any) error {
	ctx, cancel := context.WithTimeout(ctx, r.wait+patience)
	defer cancel()
	reply, err := c.send(ctx, r)
	if err != nil {
		return err
	}
	defer reply.Body.Close()
	if out == nil {
		return nil
	}
	if err := json.NewDecoder(reply.Body).Decode(out); err != nil {
		return fmt.Errorf("the reply of %s is not the JSON that panesense sends: %w", c.address, err)
	}
	return nil
}

// send returns only a success.
func (c *Client) send(ctx context.Context, r request) (*http.Response, error) {
	sent, err := c.encode(ctx, r)
	if err != nil {
		return nil, err
	}
	reply, err := c.http.Do(sent)
	if failure, failed := errors.AsType[*url.Error](err); failed {
		return nil, fmt.Errorf("no answer from %s: %w", c.address, failure.Err)
	}
	if reply.StatusCode >= http.StatusMultipleChoices {
		defer reply.Body.Close()
		return nil, c.readProblem(reply)
	}
	return reply, nil
}

func (c *Client) encode(ctx context.Context, r request) (*http.Request, error) {
	body, isRaw := r.body.([]byte)
	if !isRaw && r.body != nil {
		var encoded bytes.Buffer
		encoder := json.NewEncoder(&encoded)
		encoder.SetEscapeHTML(false) // escapes count towards the server's limit
		if err := encoder.Encode(r.body); err != nil {
			return nil, err
		}
		body = encoded.Bytes()
	}
	sent, err := http.NewRequestWithContext(ctx, r.method, c.base+r.path, bytes.NewReader(body))
	if err != nil {
		return nil, err
	}
	query := r.query
	if r.wait > 0 {
		if query == nil {
			query = url.Values{}
		}
		query.Set("wait", r.wait.String())
	}
	sent.URL.RawQuery = query.Encode()
	if r.body != nil {
		sent.Header.Set("Content-Type", "application/json")
	}
	if c.token != "" {
		sent.Header.Set("Authorization", "Bearer "+c.token)
	}
	if r.key != "" {
		sent.Header.Set("Idempotency-Key", r.key)
	}
	return sent, nil
}

func (c *Client) readProblem(reply *http.Response) *Problem {
	const longest = 64 << 10
	var problem Problem
	if json.NewDecoder(io.LimitReader(reply.Body, longest)).Decode(&problem) != nil || problem.Detail == "" {
		problem.Detail = fmt.Sprintf("%s answered %s, and may not be panesense", c.address, reply.Status)
	}
	problem.Status = reply.StatusCode
	return &problem
}
