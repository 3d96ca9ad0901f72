package connections

import "syscall"

// Limits say how many connections a server holds.
type Limits struct {
	// Open is how many can be open before the stalest is closed for each new one.
	Open int
	// Waits is how many requests may be held for long. They can take the count past Open.
	Waits int
}

// beyondWaits is how many further connections there is always room for, so that short requests get through.
const beyondWaits = 4

// SystemLimits fit this process's limit on open files, which Go has raised as far as it may.
func SystemLimits() Limits {
	files := syscall.Rlimit{Cur: 1024}
	_ = syscall.Getrlimit(syscall.RLIMIT_NOFILE, &files) // it fails only on a bad argument
	return limitsFor(int(min(files.Cur, 1<<20)))         //nolint:gosec // It is small.
}

// limitsFor keeps files back for the watchers: plenty from idle clients, and enough from those who wait.
// Where files abound, memory sets the limits.
func limitsFor(files int) Limits {
	return Limits{Open: min(max(files-128, files/2), 2500), Waits: min(max(files-24, files/2), 2000)}
}
