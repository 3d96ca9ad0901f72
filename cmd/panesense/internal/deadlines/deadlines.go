// Package deadlines makes it cheap to move a connection's deadlines, and keeps what they mean.
//
// A server with time limits sets or lifts a deadline eight times in a request, and almost none is ever reached.
// The runtime starts or stops a timer for each. Here one timer stays set for the earliest deadline, and looks
// at the present one only when it fires.
package deadlines

import (
	"errors"
	"net"
	"sync"
	"time"
)

// Lazy wraps each connection that the listener accepts.
func Lazy(listener net.Listener) net.Listener { return lazyListener{listener} }

type lazyListener struct{ net.Listener }

func (l lazyListener) Accept() (net.Conn, error) {
	accepted, err := l.Listener.Accept()
	if err != nil {
		return nil, err
	}
	return &conn{Conn: accepted, read: deadline{apply: accepted.SetReadDeadline}, write: deadline{apply: accepted.SetWriteDeadline}}, nil
}

type conn struct {
	net.Conn
	read, write deadline
}

func (c *conn) SetReadDeadline(at time.Time) error  { return c.read.set(at) }
func (c *conn) SetWriteDeadline(at time.Time) error { return c.write.set(at) }
func (c *conn) SetDeadline(at time.Time) error      { return errors.Join(c.read.set(at), c.write.set(at)) }

// CloseWrite is how net/http lets a client read a refusal while that is still sending.
func (c *conn) CloseWrite() error {
	if halves, can := c.Conn.(interface{ CloseWrite() error }); can {
		return halves.CloseWrite()
	}
	return errors.ErrUnsupported
}

func (c *conn) Close() error {
	c.read.stop()
	c.write.stop()
	return c.Conn.Close()
}

// deadline is one direction's. The connection learns of it only once it has passed.
type deadline struct {
	apply func(time.Time) error

	mu      sync.Mutex
	at      time.Time
	applied bool
	timer   *time.Timer
	// firesAt is when the timer will fire, or zero.
	firesAt time.Time
}

func (d *deadline) set(at time.Time) error {
	d.mu.Lock()
	defer d.mu.Unlock()
	d.at = at
	if d.applied {
		d.applied = false
		if err := d.apply(time.Time{}); err != nil {
			return err
		}
	}
	return d.enforce()
}

// enforce applies a deadline that has passed, and sees that the timer fires no later than any other.
func (d *deadline) enforce() error {
	if d.at.IsZero() || !d.firesAt.IsZero() && !d.at.Before(d.firesAt) {
		return nil
	}
	left := time.Until(d.at)
	if left <= 0 {
		d.applied = true
		return d.apply(d.at)
	}
	d.firesAt = d.at
	if d.timer == nil {
		d.timer = time.AfterFunc(left, d.fire)
	} else {
		d.timer.Reset(left)
	}
	return nil
}

func (d *deadline) fire() {
	d.mu.Lock()
	defer d.mu.Unlock()
	d.firesAt = time.Time{}
	_ = d.enforce() // it fails only once the connection is closed
}

// stop keeps the timer from holding on to a closed connection.
func (d *deadline) stop() {
	d.mu.Lock()
	defer d.mu.Unlock()
	d.at = time.Time{}
	if d.timer != nil {
		d.timer.Stop()
	}
}
