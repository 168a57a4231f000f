package work

import (
	"math"
	"runtime"
	"slices"
)

// shortCost is some minutes of work. Within it, a few more tasks than cores may take turns, so that no core idles through
// the last one. Beyond it, finishing and keeping some tasks early matters more.
const shortCost = 4e9

// perTask returns the threads that every task gets: the fewest that do a round of its shards as soon as all threads would.
func (o Options) perTask() int {
	shards := max(o.Shards, 1)
	return divideUp(shards, divideUp(shards, max(o.Threads, 1)))
}

func divideUp(a, b int) int { return (a + b - 1) / b }

// AtOnce returns how many tasks of the given costs run side by side.
func (o Options) AtOnce(costs []int64) int {
	var total int64
	for _, cost := range costs {
		total += cost
	}
	costs = slices.Sorted(slices.Values(costs))
	atOnce := o.Threads / o.perTask()
	// With more threads than cores, the threads take turns. That keeps to Threads only if those are all the cores.
	if o.Threads >= runtime.GOMAXPROCS(0) {
		atOnce = divideUp(o.Threads, o.perTask())
		if len(costs) < 2*atOnce && total < shortCost && inTurns(costs, atOnce) < inQueue(costs, atOnce) {
			atOnce = len(costs)
		}
	}
	if o.MostAtOnce > 0 {
		atOnce = min(atOnce, o.MostAtOnce)
	}
	return min(atOnce, len(costs))
}

// inQueue returns when the last of some tasks ends, if each core takes the longest one that is left. The costs are in rising order.
func inQueue(costs []int64, cores int) int64 {
	ends := make([]int64, cores)
	for _, cost := range slices.Backward(costs) {
		ends[slices.Index(ends, slices.Min(ends))] += cost
	}
	return slices.Max(ends)
}

// inTurns is inQueue for tasks that all start at once, and share the cores equally.
func inTurns(costs []int64, cores int) (end int64) {
	var done int64 // of each task that is still running
	for i, cost := range costs {
		end, done = end+(cost-done)*int64(max(len(costs)-i, cores))/int64(cores), cost
	}
	return end
}

// shareThreads returns the threads of each chosen task: one for each shard, and under Hogwild each spare one goes to the task that would end last.
func shareThreads(tasks []Task, chosen []int, options Options) []int {
	threads := slices.Repeat([]int{options.perTask()}, len(chosen))
	for spare := options.Threads - len(chosen); options.Hogwild && spare > 0; spare-- {
		slowest, longest := -1, math.Inf(-1)
		for place, i := range chosen {
			if t := tasks[i]; t.Divisible && float64(t.Cost)/float64(threads[place]) > longest {
				slowest, longest = place, float64(t.Cost)/float64(threads[place])
			}
		}
		if slowest >= 0 {
			threads[slowest]++
		}
	}
	return threads
}
