//go:build !linux

package peer

import "net/netip"

func owner(_, _ netip.AddrPort) (int, error) { return -1, ErrUnknown }
