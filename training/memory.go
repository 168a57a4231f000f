package training

import (
	"fmt"
	"runtime/debug"

	"lexshift/internal/analysis/reprint"
	"lexshift/store"
	"lexshift/training/internal/sgns"
)

const (
	// programBytes is what any run takes: the program, and the least that DuckDB and the analyses work with.
	programBytes = 400e6
	// alwaysAllowed is a need that no limit refuses, since a lower --memory only asks that as much as possible go to disk.
	alwaysAllowed = 500e6
	// garbageShare is what the collector lets pile up beside what is in use, at the least.
	garbageShare = 0.125
)

// checkMemory refuses a job that cannot fit in a --memory that was given as a limit. The advice says how it could need less.
func (j *job) checkMemory(advice string) error {
	if j.MemoryIsLimit && !j.fits() {
		return fmt.Errorf("this run needs about %s of memory, and --memory allows %s; raise it, or %s", size(j.leastMemory()), size(j.Memory), advice)
	}
	return nil
}

// checkTrainingMemory is checkMemory for a job that trains, with the advice that suits its settings.
func (j *job) checkTrainingMemory() error { return j.checkMemory(j.memoryAdvice()) }

// fits reports whether a limit of the job's --memory would let it run.
func (j *job) fits() bool { return j.leastMemory() <= max(j.Memory, alwaysAllowed) }

// memoryAdvice says how a run could need less memory. It names one shard only if that helps. On many cores
// one shard can even take more, since models without shards train side by side on all the threads, whatever the limit.
func (j *job) memoryAdvice() string {
	const advice = "take fewer periods, --seeds or --threads, a lower --dim or a higher --min-count"
	unsharded := *j
	unsharded.Shards = 1
	if unsharded.fits() {
		return fmt.Sprintf("give --shards 1, with which it needs about %s, or %s", size(unsharded.leastMemory()), advice)
	}
	if unsharded.leastMemory() < j.leastMemory() {
		return "give --shards 1 and also " + advice
	}
	return advice
}

// forTest returns the job's settings with the memory that is left for the context test, which takes half of what it is given.
func (j *job) forTest() Settings {
	s := j.Settings
	s.Memory = min(j.Memory, 2*j.spareMemory())
	return s
}

// leastMemory returns the bytes that a run holds at its peak, apart from what can go to disk.
func (j *job) leastMemory() int64 {
	return j.fixedBytes() + int64((1+garbageShare)*float64(j.heldBytes()+max(j.trainingBytes()+j.reprintBytes(), j.testBytes())))
}

// fixedBytes is what the program and the scoring take, whatever the size of the text.
func (j *job) fixedBytes() int64 {
	const perPair = 10e6 // that DuckDB scores at once
	return programBytes + perPair*int64(min(len(j.run.Pairs)-1, store.PairsAtOnce))
}

// spareMemory returns what --memory leaves for the work that can go to disk or take more passes: counting, and the context test.
func (j *job) spareMemory() int64 {
	const enoughToWork = 100e6
	return max(int64(float64(j.Memory-j.leastMemory())/(1+garbageShare)), min(j.Memory, enoughToWork))
}

// heldBytes is what stays in memory from start to end: the documents' fields, each period's counts, and the vectors.
func (j *job) heldBytes() int64 {
	const perDocument, perWord, perWordAndPeriod, perUse = 500, 100, 16, 1000
	words := int64(len(j.run.Text.Words))
	return perDocument*int64(len(j.run.Documents)) + words*(perWord+perWordAndPeriod*int64(len(j.run.Periods))) + perUse*j.sampledUses() + j.vectorBytes()
}

// sampledUses returns how many uses get a vector, or in a stored run have one.
func (j *job) sampledUses() int64 { return int64(max(len(j.uses), len(j.run.Uses))) }

// rowBytes is the size of a vector, which is padded to whole cache lines.
func rowBytes(dim int) int64 { return int64(dim+15) / 16 * 64 }

// pooledRows returns how many words a model of all periods has.
func (j *job) pooledRows() int64 { return j.countFrequent(j.run.Counts()) }

// periodRows returns how many words have a vector in a period.
func (j *job) periodRows(period int) int64 { return j.countFrequent(j.run.Periods[period].Tally.Uses) }

// vectorBytes is the size of all the vectors that the run keeps.
func (j *job) vectorBytes() (bytes int64) {
	if j.needsPooled() {
		bytes = j.pooledRows() * rowBytes(j.pooledSettings(1).Dim)
	}
	switch j.method().family {
	case encoder:
		const usualWidth = 1024
		return bytes + j.sampledUses()*rowBytes(usualWidth)
	case eLMo:
		return bytes + j.sampledUses()*int64(j.modelsOfUses())*rowBytes(2*j.Dim)
	}
	copies := int64(j.Seeds)
	if copies > 1 { // and their mean
		copies++
	}
	for period := range j.run.Periods {
		bytes += copies * j.periodRows(period) * (rowBytes(j.Dim) + 8*int64(j.Epochs))
	}
	return bytes
}

// comparedWords returns at most how many words are compared, over all pairs.
func (j *job) comparedWords() (words int64) {
	if j.method().ofUses() {
		return int64(len(j.run.Targets) * len(j.run.Pairs))
	}
	for _, pair := range j.run.Pairs {
		words += min(j.periodRows(pair.A), j.periodRows(pair.B))
	}
	return words
}

// trainingBytes is what the tasks that run side by side hold.
func (j *job) trainingBytes() int64 { return j.taskBytes() * int64(j.workOptions().AtOnce(j.costs())) }

// costs returns those of all the job's tasks.
func (j *job) costs() (costs []int64) {
	for _, task := range j.plan.tasks {
		costs = append(costs, task.Cost)
	}
	return costs
}

// mostAtOnce returns how many models in shards may train side by side, since each has a copy for every shard. For other models it is 0.
func (j *job) mostAtOnce() int {
	if j.shards() == 1 {
		return 0
	}
	room := int64(4e9) // where --memory sets no limit
	if j.MemoryIsLimit {
		room = int64(float64(j.Memory-j.fixedBytes())/(1+garbageShare)) - j.heldBytes() - j.reprintBytes()
	}
	return int(max(1, room/j.taskBytes()))
}

// taskBytes is what a task holds at most: its model, and the text that it is reading.
func (j *job) taskBytes() int64 {
	const perToken, perSentence, perWeight = 7, 80, 16
	var tokens int64
	for _, p := range j.run.Periods {
		tokens = max(tokens, p.Tokens)
	}
	rows, matrices := j.pooledRows(), int64(2)
	if j.method().family&gloVe != 0 {
		matrices = 6 // each has a packed copy with the sums of its squared gradients
	} else if j.shards() > 1 {
		matrices *= int64(1 + j.shards())
	}
	each := matrices*rows*rowBytes(j.Dim) + perToken*min(tokens, sgns.BlockTokens())
	if dim := int64(j.Dim); j.method().family == eLMo { // which holds where each sentence lies, and with each weight its gradient and two moments
		var sentences int64
		for _, passages := range j.run.Text.Documents {
			sentences += int64(passages.Sentences())
		}
		each = perSentence*sentences + perWeight*(rows*dim+16*dim*dim*int64(j.LSTMLayers))
	}
	return each
}

// reprintBytes is the size of the tables that find reprints, which fill while the last models train.
func (j *job) reprintBytes() int64 {
	if j.NoTest {
		return 0
	}
	periods := int64(len(j.run.Periods))
	return min(int64(j.Threads), periods) * reprint.TableBytes(j.run.Tokens()/periods)
}

// testBytes is what the context test holds: each compared word's mean contexts and results.
func (j *job) testBytes() int64 {
	const perResult = 300
	if j.NoTest {
		return 0
	}
	return j.comparedWords() * (2*rowBytes(j.Dim) + perResult)
}

// returnMemory gives the system what a finished stage has freed, since DuckDB cannot use it otherwise.
func returnMemory() { debug.FreeOSMemory() }
