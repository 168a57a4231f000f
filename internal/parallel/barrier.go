package parallel

import (
	"runtime"
	"sync"
	"time"
)

// patience is how long a goroutine stays awake at a Barrier. On a busy virtual machine a core that has gone
// to sleep can be slow to wake, and a round of work lasts only a few milliseconds.
const patience = 2 * time.Millisecond

// Barrier is where a fixed number of goroutines wait for each other, again and again, between short rounds of work.
type Barrier struct {
	Goroutines int

	mutex   sync.Mutex
	arrived int
	open    chan struct{}
}

// Wait returns when all the goroutines have called it, and the last of them has called alone.
func (b *Barrier) Wait(alone func()) {
	open, last := b.arrive()
	if last {
		alone()
		close(open)
	}
	for start := time.Now(); time.Since(start) < patience; runtime.Gosched() {
		select {
		case <-open:
			return
		default:
		}
	}
	<-open
}

// arrive returns the channel that is closed when this round may end, and whether all the others are waiting for it.
func (b *Barrier) arrive() (open chan struct{}, last bool) {
	b.mutex.Lock()
	defer b.mutex.Unlock()
	if b.arrived == 0 {
		b.open = make(chan struct{})
	}
	b.arrived = (b.arrived + 1) % b.Goroutines
	return b.open, b.arrived == 0
}
