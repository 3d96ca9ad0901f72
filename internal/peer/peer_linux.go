package peer

import (
	"encoding/binary"
	"fmt"
	"math"
	"net/netip"
	"os"
	"strings"
	"sync"

	"golang.org/x/sys/unix"
)

// owner returns the uid of the socket that is bound to one address and connected to the other.
func owner(bound, connected netip.AddrPort) (int, error) {
	found, err := findSocket(bound, connected)
	if err == nil && found.Inode == 0 && (found.State == unix.BPF_TCP_ESTABLISHED || found.State == unix.BPF_TCP_SYN_RECV) {
		// The server has not accepted it yet, so it belongs to whoever listens.
		found, err = findSocket(bound, netip.AddrPortFrom(connected.Addr(), 0))
	}
	switch {
	case err != nil:
		return -1, fmt.Errorf("%w: %w", ErrUnknown, err)
	case found.Inode == 0: // no process holds it any more, and its uid may read as root's
		return -1, ErrUnknown
	case found.UID == overflowUID && !seesEveryUser():
		return -1, ErrUnknown
	}
	return int(found.UID), nil
}

// overflowUID is how a user namespace shows all the users who are outside it.
const overflowUID = 65534

var seesEveryUser = sync.OnceValue(func() bool {
	mapped, _ := os.ReadFile("/proc/self/uid_map") // if it cannot be read, some may be hidden
	return strings.Contains(string(mapped), "4294967295")
})

// These are inet_diag_sockid, inet_diag_req_v2 and inet_diag_msg, of sock_diag(7).
type (
	socketID struct {
		BoundPort, ConnectedPort [2]byte
		Bound, Connected         [16]byte
		Interface                uint32
		Cookie                   uint64
	}
	question struct {
		Header                 unix.NlMsghdr
		Family, Protocol, _, _ uint8
		States                 uint32
		ID                     socketID
	}
	answer struct {
		Header              unix.NlMsghdr
		Family, State, _, _ uint8
		ID                  socketID
		_, _, _, UID, Inode uint32
	}
)

// findSocket asks for the one socket. Reading /proc/net/tcp would take longer with each that the machine has.
func findSocket(bound, connected netip.AddrPort) (found answer, err error) {
	ask := question{Family: unix.AF_INET6, Protocol: unix.IPPROTO_TCP, States: math.MaxUint32, ID: socketID{Cookie: math.MaxUint64}}
	ask.Header = unix.NlMsghdr{Len: uint32(binary.Size(ask)), Type: unix.SOCK_DIAG_BY_FAMILY, Flags: unix.NLM_F_REQUEST} //nolint:gosec // It is 72.
	if bound.Addr().Is4() {
		ask.Family = unix.AF_INET
	}
	binary.BigEndian.PutUint16(ask.ID.BoundPort[:], bound.Port())
	binary.BigEndian.PutUint16(ask.ID.ConnectedPort[:], connected.Port())
	copy(ask.ID.Bound[:], bound.Addr().AsSlice())
	copy(ask.ID.Connected[:], connected.Addr().AsSlice())
	message, _ := binary.Append(nil, binary.NativeEndian, ask) // its size is fixed
	if message, err = askKernel(message); err != nil {
		return found, err
	}
	_, err = binary.Decode(message, binary.NativeEndian, &found)
	// With no such connection, the kernel offers a listener on the same port.
	if err != nil || found.Header.Type != unix.SOCK_DIAG_BY_FAMILY || found.ID.ConnectedPort != ask.ID.ConnectedPort {
		return found, os.ErrNotExist
	}
	return found, nil
}

func askKernel(message []byte) ([]byte, error) {
	socket, err := unix.Socket(unix.AF_NETLINK, unix.SOCK_DGRAM|unix.SOCK_CLOEXEC, unix.NETLINK_SOCK_DIAG)
	if err != nil {
		return nil, err
	}
	defer unix.Close(socket)
	if _, err := unix.Write(socket, message); err != nil {
		return nil, err
	}
	reply := make([]byte, 1024)
	count, err := unix.Read(socket, reply)
	return reply[:max(count, 0)], err
}
