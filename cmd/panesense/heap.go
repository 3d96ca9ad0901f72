package main

import (
	"runtime"
	"runtime/debug"
)

// paceCollector lets the heap grow by 16 MiB and half of what is live between two collections, unless
// GOGC or GOMEMLIMIT says otherwise. Go's own pace, which doubles the heap, is wrong at both ends: an idle
// server's is so small that it is collected every few hundred requests, and a full one's is twice its budgets.
func paceCollector(getenv func(string) string) (restore func()) {
	const percent, padding = 50, 32 << 20
	if getenv("GOGC") != "" || getenv("GOMEMLIMIT") != "" {
		return func() {}
	}
	// It counts as live, and takes no memory, since nothing ever touches it.
	ballast := make([]byte, padding)
	before := debug.SetGCPercent(percent)
	return func() {
		debug.SetGCPercent(before)
		runtime.KeepAlive(ballast)
	}
}
