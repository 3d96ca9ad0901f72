//go:build !linux

package peer

import (
	"net"

	"golang.org/x/sys/unix"
)

func servedByStranger(conn net.Conn, fd int) bool {
	if _, isUnix := conn.(*net.UnixConn); !isUnix {
		return false
	}
	server, err := unix.GetsockoptXucred(fd, unix.SOL_LOCAL, unix.LOCAL_PEERCRED)
	return err != nil || isStranger(server.Uid)
}
