package peer_test

import (
	"errors"
	"net"
	"os"
	"testing"

	"github.com/panesense/panesense/internal/peer"
	"github.com/panesense/panesense/internal/peer/peertest"
)

var routes = map[string]struct{ listen, dial string }{
	"IPv4":                 {"127.0.0.1:0", "127.0.0.1"},
	"IPv6":                 {"[::1]:0", "::1"},
	"mapped":               {"[::]:0", "127.0.0.1"},
	"another loopback one": {"[::]:0", "127.0.0.2"},
}

func must[T interface{ Close() error }](t *testing.T, stranger bool, open func() (T, error)) T {
	t.Helper()
	if stranger {
		peertest.SkipUnlessRoot(t)
		plain := open
		open = func() (T, error) { return peertest.AsStranger(plain) }
	}
	opened, err := open()
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = opened.Close() })
	return opened
}

func connect(t *testing.T, route string, strangeServer, strangeClient bool) (net.Listener, net.Conn) {
	t.Helper()
	if probe, err := net.Listen("tcp", "[::1]:0"); err == nil {
		_ = probe.Close()
	} else if route == "IPv6" {
		t.Skip("no IPv6")
	}
	listener := must(t, strangeServer, func() (net.Listener, error) { return net.Listen("tcp", routes[route].listen) })
	_, port, _ := net.SplitHostPort(listener.Addr().String())
	return listener, must(t, strangeClient, func() (net.Conn, error) { return net.Dial("tcp", net.JoinHostPort(routes[route].dial, port)) })
}

func TestEachEndKnowsTheOthersUser(t *testing.T) {
	uids := map[bool]int{false: os.Geteuid(), true: peertest.Stranger}
	for route := range routes {
		for name, strange := range map[string]struct{ server, client bool }{"one user": {}, "strange server": {server: true}, "strange client": {client: true}} {
			t.Run(route+"/"+name, func(t *testing.T) {
				sees := func(when string, end net.Conn, want int) {
					if got, err := peer.User(end.LocalAddr(), end.RemoteAddr()); got != want || err != nil {
						t.Errorf("%s sees %d, %v; want %d", when, got, err, want)
					}
				}
				listener, client := connect(t, route, strange.server, strange.client)
				sees("a client that is not yet accepted", client, uids[strange.server])
				server := must(t, strange.server, listener.Accept)
				sees("the client", client, uids[strange.server])
				sees("the server", server, uids[strange.client])
			})
		}
	}
}

func TestAnEndThatHasClosedIsNobodys(t *testing.T) {
	for route := range routes {
		for name, linger := range map[string]int{"closed": -1, "reset": 0} {
			t.Run(route+"/"+name, func(t *testing.T) {
				listener, client := connect(t, route, false, false)
				server := must(t, false, listener.Accept)
				if err := errors.Join(client.(*net.TCPConn).SetLinger(linger), client.Close()); err != nil {
					t.Fatal(err)
				}
				if uid, err := peer.User(server.LocalAddr(), server.RemoteAddr()); !errors.Is(err, peer.ErrUnknown) {
					t.Errorf("got %d, %v", uid, err)
				}
			})
		}
	}
}

func TestOnlyALoopbackConnectionHasAUser(t *testing.T) {
	listener, client := connect(t, "IPv4", false, false)
	for name, ends := range map[string][2]net.Addr{
		"a listener with no such connection": {&net.TCPAddr{IP: net.IPv4(127, 0, 0, 1), Port: 1}, listener.Addr()},
		"another machine":                    {client.LocalAddr(), &net.TCPAddr{IP: net.IPv4(192, 0, 2, 1), Port: 1}},
		"not TCP":                            {&net.UnixAddr{}, &net.UnixAddr{}},
		"no address":                         {},
	} {
		if uid, err := peer.User(ends[0], ends[1]); !errors.Is(err, peer.ErrUnknown) {
			t.Errorf("%s: got %d, %v", name, uid, err)
		}
	}
}
