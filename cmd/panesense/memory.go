package main

import (
	"context"
	"runtime/debug"
	"runtime/metrics"
	"time"
)

const (
	// usualMemory is what the server's budgets add up to, with room for garbage.
	usualMemory = 320 << 20
	smallHeap   = 8 << 20
)

// paceCollector corrects Go's own pace, which lets the heap double, at both ends: a small heap would be collected
// every few hundred requests, and a full one would reach twice the budgets. The limit rises with what is in use,
// since thousands of sessions can need more, and a fixed one would then have the collector run all the time.
func paceCollector(ctx context.Context) {
	live := []metrics.Sample{{Name: "/gc/heap/live:bytes"}, {Name: "/memory/classes/heap/stacks:bytes"}}
	for again := true; again; again = pause(ctx, time.Second) {
		metrics.Read(live)
		inUse, percent := int64(live[0].Value.Uint64()+live[1].Value.Uint64()), 100 //nolint:gosec // It fits in memory.
		if inUse < smallHeap {
			percent = 400
		}
		debug.SetGCPercent(percent)
		debug.SetMemoryLimit(max(usualMemory, inUse+inUse/4))
	}
}
