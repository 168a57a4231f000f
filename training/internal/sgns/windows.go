package sgns

import "lexshift/internal/vec"

// learn queues the windows of a sentence.
func (t *trainer) learn(s sentence) {
	outputs, inputs := t.thin(s)
	if len(outputs) < 2 {
		t.read += float64(len(s.words))
		return
	}
	tokensPerWindow := float64(len(s.words)) / float64(len(outputs))
	reached := t.reached[:len(outputs)+1] // how many more windows begin than end at each place
	clear(reached)
	t.queue.Begin(inputs)
	for centre, word := range outputs {
		reach := 1 + int(t.random.Below(uint32(t.Window)))
		from, to := max(0, centre-reach), min(len(inputs), centre+1+reach)
		reached[from]++
		reached[to]--
		for contexts := to - from - 1; contexts > vec.MaxContexts; contexts -= vec.MaxContexts {
			end := from + vec.MaxContexts
			if from <= centre && centre < end {
				end++
			}
			t.queueWindow(word, from, end, centre)
			from = end
		}
		t.queueWindow(word, from, to, centre)
		t.read += tokensPerWindow
		if t.queued++; t.queued == batchWindows {
			t.apply()
		}
	}
	windows, updates := int32(-1), t.updates // a word's own window does not update its vector
	for i, row := range inputs {
		windows += reached[i]
		updates[row] += int64(windows)
	}
}

// thin returns the words that subsampling keeps, as rows of Contexts and of Words, without a branch that would be mispredicted.
func (t *trainer) thin(s sentence) (outputs, inputs []int32) {
	if room := 2 * len(s.words); len(t.kept) <= len(s.words) {
		t.kept, t.tagged, t.reached = make([]int32, room), make([]int32, room), make([]int32, room)
	}
	kept, words, random, n := t.kept, t.words, t.random, 0
	for _, id := range s.words {
		word := words[id]
		kept[n] = word.row
		n += int((random.Next()>>33 - uint64(word.keepBelow)) >> 63)
	}
	if t.random = random; t.inputs == nil {
		return kept[:n], kept[:n]
	}
	for i, row := range kept[:n] {
		t.tagged[i] = t.inputs[s.part][row]
	}
	return kept[:n], t.tagged[:n]
}

// queueWindow sets the contexts at the places [from, to), except the centre, against the word and one draw of noise words, which they all share.
func (t *trainer) queueWindow(word int32, from, to, centre int) {
	targets := [vec.Targets]int32{word}
	for left, first, flags := t.Negative, 1, uint32(vec.Positive|1); left > 0 || first > 0; first, flags = 0, 0 {
		drawn := min(left, vec.Targets-first)
		var others uint32
		others, t.random = t.noise.drawAll(targets[first:first+drawn], word, t.random)
		t.queue.Add(&targets, flags|others<<(first&1), from, to, centre)
		left -= drawn
	}
}

func (t *trainer) apply() {
	t.queue.Apply(t.rate())
	t.queued = 0
}

// rate returns the learning rate at this point of the training.
func (t *trainer) rate() float32 {
	return float32(t.Rate * (1 - (1-finalRateShare)*min(t.read/t.total, 1)))
}
