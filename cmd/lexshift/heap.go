package main

import (
	"os"
	"runtime"
	"runtime/debug"
	"runtime/metrics"
)

// limitGarbage keeps a large heap from doubling between two collections, as Go would let it. A user's GOGC or GOMEMLIMIT
// turns it off. No fixed setting serves: a low percentage slows every small run, and a limit makes a larger heap collect without end.
func limitGarbage() {
	if os.Getenv("GOGC") == "" && os.Getenv("GOMEMLIMIT") == "" {
		adjustGCPercent()
	}
}

// adjustGCPercent sets the percentage for the heap that is in use, now and after each collection.
func adjustGCPercent() {
	live := []metrics.Sample{{Name: "/gc/heap/live:bytes"}}
	metrics.Read(live)
	debug.SetGCPercent(gcPercent(live[0].Value.Uint64()))
	// Nothing refers to this object, so the next collection runs its cleanup.
	runtime.AddCleanup(new(*byte), func(struct{}) { adjustGCPercent() }, struct{}{})
}

// gcPercent returns by how many percent a heap with so many bytes in use may grow before it is collected:
// by Go's usual 100 up to 48 MB, and from there by 48 MB or by 8 percent, whichever is more.
func gcPercent(live uint64) int {
	const mostGarbage, leastPercent = 48 << 20, 8
	return int(max(100*mostGarbage/max(live, mostGarbage), leastPercent))
}
