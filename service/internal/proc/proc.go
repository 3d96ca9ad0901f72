// Package proc says who is in the foreground of a pane's terminal. It only reads, by /proc on Linux and by
// sysctl on macOS.
//
// [Foreground] walks a pane's processes, so call it when the answer is needed, and not at every poll.
// [Process.Again] then follows one of them with a single read.
//
// Ids are those of this program's pid namespace, even for a process in a sandbox with a namespace of its own.
package proc

import (
	"errors"
	"slices"
)

// ErrUnseen says that a pane's processes are out of sight, as they are from inside a container.
var ErrUnseen = errors.New("the pane's processes cannot be seen from here")

// ID names one process for good: a PID alone is given out again.
type ID struct {
	PID int
	// Started is in clock ticks since boot on Linux (field 22 of proc_pid_stat(5)), and in microseconds since
	// 1970 on macOS.
	Started uint64
}

// Process is one look at a process.
type Process struct {
	ID
	Parent int
	// Name is the kernel's, which is cut to about 15 bytes.
	Name string
	// Args starts with the program. It is empty if it cannot be read.
	Args []string
	// Stopped says that a signal or a debugger has halted it.
	Stopped bool
	// InFront says that its group is the one to which its own terminal gives keys. A descendant of the pane's
	// foreground can have no terminal, or another, as under script(1).
	InFront bool
	// Terminal is the device number of its controlling terminal, or 0.
	Terminal uint64
}

// Foreground returns the processes of a terminal's foreground group and their descendants, parents first.
// The pid is that of the pane's first process. The tty, such as "/dev/pts/3", shows up a pid that is from
// another namespace, and may be empty.
func Foreground(pid int, tty string) ([]Process, error) {
	first, found := read(pid)
	if !found || first.Terminal == 0 || tty != "" && first.Terminal != deviceOf(tty) {
		return nil, ErrUnseen
	}
	childrenOf := newChildFinder()
	var front []Process
	var walk func(p Process, isBelowFront bool)
	walk = func(p Process, isBelowFront bool) {
		if isBelowFront = isBelowFront || p.InFront && p.Terminal == first.Terminal; isBelowFront {
			p.Args = argsOf(p.PID)
			front = append(front, p)
		}
		for _, pid := range childrenOf(p.PID) {
			if child, found := read(pid); found {
				walk(child, isBelowFront)
			}
		}
	}
	walk(first, false)
	return slices.Clip(front), nil
}

// Again looks at the same process now. It is false once that has ended.
func (p Process) Again() (now Process, lives bool) {
	now, lives = read(p.PID)
	now.Args = p.Args
	return now, lives && now.ID == p.ID
}
