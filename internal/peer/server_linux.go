package peer

import (
	"net"
	"net/netip"

	"golang.org/x/sys/unix"
)

func servedByStranger(conn net.Conn, fd int) bool {
	local, isTCP := conn.LocalAddr().(*net.TCPAddr)
	if !isTCP {
		server, err := unix.GetsockoptUcred(fd, unix.SOL_SOCKET, unix.SO_PEERCRED)
		return err != nil || isStranger(server.Uid)
	}
	here, there := unmapped(local), unmapped(conn.RemoteAddr().(*net.TCPAddr))
	server, err := findSocket(there, here)
	if err != nil || server.Inode == 0 { // no process has accepted it, so it will go to whoever listens
		server, err = findSocket(there, netip.AddrPortFrom(here.Addr(), 0))
	}
	if err == nil {
		return isStranger(server.UID)
	}
	// Nobody here holds the port. If the connection is open all the same, root has routed it elsewhere, as to a container.
	state, err := unix.GetsockoptTCPInfo(fd, unix.IPPROTO_TCP, unix.TCP_INFO)
	return err != nil || state.State != unix.BPF_TCP_ESTABLISHED
}
