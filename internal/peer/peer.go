// Package peer asks the kernel which user is at the other end of a loopback connection.
package peer

import (
	"errors"
	"net"
	"net/netip"
)

// ErrUnknown means that the kernel does not say: the other end is on another machine or behind a
// container's address translation, it has been closed, or this system is not Linux.
var ErrUnknown = errors.New("the system does not say who is at the other end")

// User returns the uid that owns the other end of a TCP connection over loopback, given this end's
// LocalAddr and RemoteAddr. A client may ask as soon as it has dialled. Every error is an [ErrUnknown].
func User(local, remote net.Addr) (uid int, err error) {
	here, there := loopback(local), loopback(remote)
	if !here.IsValid() || !there.IsValid() {
		return -1, ErrUnknown
	}
	return owner(there, here)
}

// loopback writes a mapped address as IPv4, which is how the kernel files it. It is zero for any other address.
func loopback(address net.Addr) netip.AddrPort {
	tcp, isTCP := address.(*net.TCPAddr)
	if !isTCP || !tcp.IP.IsLoopback() {
		return netip.AddrPort{}
	}
	return unmapped(tcp)
}

func unmapped(address *net.TCPAddr) netip.AddrPort {
	return netip.AddrPortFrom(address.AddrPort().Addr().Unmap(), address.AddrPort().Port())
}
