package proc

import (
	"context"
	"errors"
	"os"
	"time"

	"golang.org/x/sys/unix"
)

// openTerminal is nil if the occupant's terminal is out of reach. Nothing is ever read from it.
func (o *Occupant) openTerminal() *os.File {
	path := o.terminalPath()
	var stat unix.Stat_t
	if unix.Stat(path, &stat) != nil || stat.Mode&unix.S_IFMT != unix.S_IFCHR || uint64(stat.Rdev) != o.Terminal { //nolint:unconvert // Its type differs by system.
		return nil
	}
	fd, err := unix.Open(path, unix.O_RDONLY|unix.O_NOCTTY|unix.O_CLOEXEC, 0)
	if err != nil {
		return nil
	}
	return os.NewFile(uintptr(fd), path)
}

func (o *Occupant) readsByLines() (byLines, known bool) {
	terminal := o.openTerminal()
	if terminal == nil {
		return false, false
	}
	defer terminal.Close()
	modes, err := unix.IoctlGetTermios(int(terminal.Fd()), getModes)
	return err == nil && modes.Lflag&unix.ICANON != 0, err == nil
}

// LockTerminal waits until no other panesense types at the occupant's terminal. The lock is on the device itself,
// so it needs no file and ends with a server that is killed. A terminal that is out of reach is not locked.
func (o *Occupant) LockTerminal(ctx context.Context) (unlock func(), err error) {
	terminal := o.openTerminal()
	if terminal == nil {
		return func() {}, nil
	}
	unlock = func() { _ = terminal.Close() }
	for errors.Is(unix.Flock(int(terminal.Fd()), unix.LOCK_EX|unix.LOCK_NB), unix.EWOULDBLOCK) {
		select {
		case <-ctx.Done():
			unlock()
			return nil, context.Cause(ctx)
		case <-time.After(20 * time.Millisecond):
		}
	}
	return unlock, nil
}
