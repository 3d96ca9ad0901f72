// Package connections keeps idle and slow clients from using up a server's files and memory.
//
// A connection is either being served, or the server is waiting for its client: to send a request, to finish
// one, or to read a reply. Only the second kind is ever closed here, the one that has kept the server waiting
// longest first. A plain limit would not do, as idle connections would fill it and lock honest callers out.
package connections

import (
	"container/list"
	"context"
	"errors"
	"net"
	"net/http"
	"sync"
	"time"
)

const (
	// grace is how long a client has to send its request before a newer one can take its place.
	grace = 250 * time.Millisecond
	// mostUnfinished is how many bytes of requests that are still arriving are held.
	mostUnfinished = 24 << 20
	// mostCounted is how much of one request counts towards that. A larger body has a budget of its own.
	mostCounted = 160 << 10
)

// Serve is server.Serve within the limits. The server's handlers call [Serving] and [Served].
func Serve(server *http.Server, from net.Listener, limits Limits) error {
	server.ConnContext = func(ctx context.Context, c net.Conn) context.Context { return context.WithValue(ctx, connKey{}, c) }
	server.ConnState = func(c net.Conn, state http.ConnState) {
		if state == http.StateIdle {
			c.(*conn).setWaiting(true)
		}
	}
	return server.Serve(&listener{Listener: from, limits: limits})
}

type connKey struct{}

// Serving says that a request has arrived whole, so that its connection must stay open.
func Serving(request context.Context) {
	if c, limited := request.Value(connKey{}).(*conn); limited {
		c.setWaiting(false)
	}
}

// Served says that all that is left is for the client to read the reply.
func Served(request context.Context) {
	if c, limited := request.Value(connKey{}).(*conn); limited {
		c.setWaiting(true)
	}
}

// listener keeps its connections in order. To search for the stalest would, in a flood, hold an honest request up
// until it was that one.
type listener struct {
	net.Listener
	limits Limits

	mu   sync.Mutex
	open int
	// waiting has the connections that the server is waiting for, the stalest first.
	waiting    list.List
	unfinished int
}

func (l *listener) Accept() (net.Conn, error) {
	accepted, err := l.Listener.Accept()
	if err != nil {
		return nil, err
	}
	for !l.makeRoom() {
		time.Sleep(grace / 50)
	}
	c := &conn{Conn: accepted, listener: l}
	c.setWaiting(true)
	return c, nil
}

// makeRoom counts one more connection, or else takes a step towards room for it.
func (l *listener) makeRoom() bool {
	for {
		l.mu.Lock()
		served := l.open - l.waiting.Len()
		if l.open < max(l.limits.Open, min(served, l.limits.Waits)+beyondWaits) {
			l.open++
			l.mu.Unlock()
			return true
		}
		stalest := l.takeStalest(func(c *conn) bool { return time.Since(c.since) >= grace })
		l.mu.Unlock()
		if stalest == nil {
			return false
		}
		_ = stalest.Conn.Close() // its handler sees that, and ends
	}
}

// takeStalest forgets the first waiting connection that fits, for the caller to close once it has unlocked.
func (l *listener) takeStalest(fits func(*conn) bool) *conn {
	for place := l.waiting.Front(); place != nil; place = place.Next() {
		if c := place.Value.(*conn); fits(c) {
			c.forget()
			return c
		}
	}
	return nil
}

// conn's own fields are guarded by its listener's lock.
type conn struct {
	net.Conn
	listener *listener
	closed   bool
	// place is its element of the listener's waiting, or nil while it is being served.
	place *list.Element
	since time.Time
	// received is how much of its unfinished request is counted.
	received int
}

func (c *conn) setWaiting(waiting bool) {
	c.listener.mu.Lock()
	defer c.listener.mu.Unlock()
	c.stopWaiting()
	if waiting && !c.closed {
		c.place, c.since = c.listener.waiting.PushBack(c), time.Now()
	}
}

func (c *conn) stopWaiting() {
	if c.place != nil {
		c.listener.waiting.Remove(c.place)
	}
	c.listener.unfinished -= c.received
	c.place, c.received = nil, 0
}

func (c *conn) forget() {
	if c.stopWaiting(); !c.closed {
		c.closed = true
		c.listener.open--
	}
}

func (c *conn) Read(buffer []byte) (int, error) {
	count, err := c.Conn.Read(buffer)
	for added := count; ; added = 0 {
		stalest := c.countReceived(added)
		if stalest == nil {
			return count, err
		}
		_ = stalest.Conn.Close() // its handler sees that, and ends
	}
}

// countReceived returns a connection to close if unfinished requests now hold too much.
func (c *conn) countReceived(count int) *conn {
	l := c.listener
	l.mu.Lock()
	defer l.mu.Unlock()
	if c.place != nil && count > 0 {
		if c.received == 0 { // the time that it spent idle is not held against this request
			l.waiting.MoveToBack(c.place)
			c.since = time.Now()
		}
		count = min(count, mostCounted-c.received)
		c.received += count
		l.unfinished += count
	}
	if l.unfinished <= mostUnfinished {
		return nil
	}
	return l.takeStalest(func(c *conn) bool { return c.received > 0 })
}

func (c *conn) Close() error {
	err := c.Conn.Close()
	c.listener.mu.Lock()
	defer c.listener.mu.Unlock()
	c.forget()
	return err
}

// CloseWrite is how net/http lets a client read a refusal while that is still sending.
func (c *conn) CloseWrite() error {
	if halves, can := c.Conn.(interface{ CloseWrite() error }); can {
		return halves.CloseWrite()
	}
	return errors.ErrUnsupported
}
