package main

import (
	"runtime"
	"runtime/debug"
	"runtime/metrics"
)

// keepHeapSmall has garbage collected before much of it has piled up. Go would let the heap grow to twice what is in use.
// Its own limit does not serve, since it collects without end once what is in use is over it.
func keepHeapSmall(memory int64) {
	live := []metrics.Sample{{Name: "/gc/heap/live:bytes"}}
	metrics.Read(live)
	debug.SetGCPercent(growthAllowed(int64(live[0].Value.Uint64()), memory))
	// Nothing refers to this object, so the next collection calls this function again.
	runtime.AddCleanup(new(*byte), func(struct{}) { keepHeapSmall(memory) }, struct{}{})
}

// growthAllowed returns by how many percent a heap with so many bytes in use may grow before it is collected:
// by its own size, but at least 24 MB and at most 64 MB; or by an eighth, if that is more.
// Of a small --memory, garbage gets no more than a twentieth.
// Go takes a heap to have at least 4 MB.
func growthAllowed(live, memory int64) int {
	const leastPercent, leastGarbage, mostGarbage, leastHeap = 12, 24 << 20, 64 << 20, 4 << 20
	garbage := min(max(live, leastGarbage), mostGarbage, memory/20)
	return int(max(100*garbage/max(live, leastHeap), leastPercent))
}
