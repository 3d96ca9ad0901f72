package main

import (
	"context"
	"runtime/debug"
	"runtime/metrics"
	"time"
)

// usualMemory is what the server's budgets add up to, with room for garbage.
const usualMemory = 320 << 20

// limitGarbage has the collector work harder as the server nears usualMemory, where it would let the heap double.
// The limit rises with what is in use, since thousands of sessions can need more, and a fixed one would then have
// the collector run all the time.
func limitGarbage(ctx context.Context) {
	live := []metrics.Sample{{Name: "/gc/heap/live:bytes"}, {Name: "/memory/classes/heap/stacks:bytes"}}
	for again := true; again; again = pause(ctx, time.Second) {
		metrics.Read(live)
		inUse := int64(live[0].Value.Uint64() + live[1].Value.Uint64()) //nolint:gosec // It fits in memory.
		debug.SetMemoryLimit(max(usualMemory, inUse+inUse/4))
	}
}
