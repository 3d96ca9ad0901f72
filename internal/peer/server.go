package peer

import (
	"net"
	"os"
	"syscall"
)

// ServedByStranger reports whether another user serves a connection that this process has dialled. Root is no
// stranger: it can read everything anyway, and it holds the ports of containers. Where the system does not say, as
// for TCP on macOS, the answer is false.
func ServedByStranger(conn net.Conn) bool {
	socket, isSocket := conn.(syscall.Conn)
	if !isSocket {
		return true
	}
	answer := true
	if raw, err := socket.SyscallConn(); err == nil {
		_ = raw.Control(func(fd uintptr) { answer = servedByStranger(conn, int(fd)) })
	}
	return answer
}

func isStranger(uid uint32) bool { return uid != 0 && int(uid) != os.Geteuid() }
