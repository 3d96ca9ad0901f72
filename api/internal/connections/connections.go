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
	"math"
	"net"
	"net/http"
	"sync"
	"sync/atomic"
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
	return server.Serve(&listener{Listener: from, limits: limits, began: time.Now()})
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

// listener's lock is taken only to open or close a connection, so that requests never wait for each other here.
type listener struct {
	net.Listener
	limits Limits
	began  time.Time
	// unfinished is the sum of the connections' received.
	unfinished atomic.Int64

	mu   sync.Mutex
	open list.List
}

// now is never 0.
func (l *listener) now() int64 { return int64(time.Since(l.began)) + 1 }

func (l *listener) Accept() (net.Conn, error) {
	accepted, err := l.Listener.Accept()
	if err != nil {
		return nil, err
	}
	for !l.hasRoom() {
		latest := l.now() - int64(grace)
		if !l.closeStalest(func(c *conn) bool { return c.waitingSince.Load() <= latest }) {
			time.Sleep(grace / 50)
		}
	}
	c := &conn{Conn: accepted, listener: l}
	c.setWaiting(true)
	l.mu.Lock()
	defer l.mu.Unlock()
	c.place = l.open.PushBack(c)
	return c, nil
}

func (l *listener) hasRoom() bool {
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.open.Len() < l.limits.Open {
		return true
	}
	served := 0
	for place := l.open.Front(); place != nil; place = place.Next() {
		if place.Value.(*conn).waitingSince.Load() == 0 {
			served++
		}
	}
	return l.open.Len() < min(served, l.limits.Waits)+beyondWaits
}

// closeStalest closes the connection that has kept the server waiting longest, if any fits.
func (l *listener) closeStalest(fits func(*conn) bool) bool {
	var stalest *conn
	earliest := int64(math.MaxInt64)
	l.mu.Lock()
	for place := l.open.Front(); place != nil; place = place.Next() {
		c := place.Value.(*conn)
		if since := c.waitingSince.Load(); since != 0 && since < earliest && fits(c) {
			stalest, earliest = c, since
		}
	}
	l.mu.Unlock()
	if stalest != nil {
		_ = stalest.Close() // its handler sees that, and ends
	}
	return stalest != nil
}

type conn struct {
	net.Conn
	listener *listener
	place    *list.Element
	// waitingSince is by the listener's clock, and is 0 while the connection is being served.
	waitingSince atomic.Int64
	// received is how much of its unfinished request is counted.
	received atomic.Int64
}

func (c *conn) setWaiting(waiting bool) {
	var since int64
	if waiting {
		since = c.listener.now()
	}
	c.waitingSince.Store(since)
	if received := c.received.Swap(0); received > 0 {
		c.listener.unfinished.Add(-received)
	}
}

func (c *conn) Read(buffer []byte) (int, error) {
	count, err := c.Conn.Read(buffer)
	if since := c.waitingSince.Load(); count > 0 && since != 0 {
		l, received := c.listener, c.received.Load()
		if received == 0 { // the time that it spent idle is not held against this request
			c.waitingSince.CompareAndSwap(since, l.now())
		}
		counted := min(int64(count), mostCounted-received)
		c.received.Add(counted)
		for isOver := l.unfinished.Add(counted) > mostUnfinished; isOver; {
			isOver = l.closeStalest(func(c *conn) bool { return c.received.Load() > 0 }) && l.unfinished.Load() > mostUnfinished
		}
	}
	return count, err
}

func (c *conn) Close() error {
	c.setWaiting(false)
	err := c.Conn.Close()
	c.listener.mu.Lock()
	defer c.listener.mu.Unlock()
	c.listener.open.Remove(c.place) // a second time, that does nothing
	return err
}

// CloseWrite is how net/http lets a client read a refusal while that is still sending.
func (c *conn) CloseWrite() error {
	if halves, can := c.Conn.(interface{ CloseWrite() error }); can {
		return halves.CloseWrite()
	}
	return errors.ErrUnsupported
}
