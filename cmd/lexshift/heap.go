package main

import (
	"runtime"
	"runtime/debug"
	"runtime/metrics"
)

// keepHeapSmall has garbage collected before much of it has piled up. Go would let the heap grow to twice what is in use.
// Its own limit does not serve, since it collects without end once what is in use is over it.
func keepHeapSmall() {
	live := []metrics.Sample{{Name: "/gc/heap/live:bytes"}}
	metrics.Read(live)
	debug.SetGCPercent(growthAllowed(int64(live[0].Value.Uint64())))
	// Nothing refers to this object, so the next collection calls this function again.
	runtime.AddCleanup(new(*byte), func(struct{}) { keepHeapSmall() }, struct{}{})
}

// growthAllowed returns by how many percent a heap with so many bytes in use may grow before it is collected:
// by its own size, but at least 24 MB and at most 64 MB; or by an eighth, if that is more.
// Go takes a heap to have at least 4 MB.
func growthAllowed(live int64) int {
	const leastPercent, leastGarbage, mostGarbage, leastHeap = 12, 24 << 20, 64 << 20, 4 << 20
	return int(max(100*min(max(live, leastGarbage), mostGarbage)/max(live, leastHeap), leastPercent))
}
