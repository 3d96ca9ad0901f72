// Package peertest lets a test open sockets as a second user.
package peertest

import (
	"os"
	"runtime"
	"testing"

	"golang.org/x/sys/unix"
)

// Stranger is the second user's uid.
const Stranger = 54321

// SkipUnlessRoot skips a test that cannot become another user.
func SkipUnlessRoot(tb testing.TB) {
	tb.Helper()
	if os.Geteuid() != 0 {
		tb.Skip("only root can act as a second user")
	}
}

// AsStranger runs open on a thread whose new sockets and files belong to [Stranger].
func AsStranger[T any](open func() (T, error)) (opened T, err error) {
	runtime.LockOSThread()
	defer runtime.UnlockOSThread()
	before, err := unix.SetfsuidRetUid(Stranger)
	if err != nil {
		return opened, err
	}
	defer unix.Setfsuid(before) //nolint:errcheck // Root can always go back.
	return open()
}
