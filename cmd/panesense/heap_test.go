package main

import (
	"runtime"
	"testing"
)

func TestTheCollectorIsPacedUnlessTheUserHasDoneSo(t *testing.T) {
	live := func(set string) int64 {
		defer paceCollector(func(name string) string { return map[string]string{set: "1"}[name] })()
		var heap runtime.MemStats
		runtime.GC()
		runtime.ReadMemStats(&heap)
		return int64(heap.HeapAlloc) //nolint:gosec // No heap is that large.
	}
	for _, set := range []string{"GOGC", "GOMEMLIMIT"} {
		if paced, left := live(""), live(set); paced-left < 16<<20 {
			t.Errorf("the live heap counts as %d bytes, and as %d with %s", paced, left, set)
		}
	}
}
