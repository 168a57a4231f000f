package pieces

// A candidate is a merge that was possible at a position of a word when it was queued, with the ids that it joins.
type candidate struct {
	merge
	left, right int32
	position    int
}

func (c candidate) before(other candidate) bool {
	if c.rank != other.rank {
		return c.rank < other.rank
	}
	return c.position < other.position
}

// A mergeQueue is a binary heap that gives the candidate of lowest rank, and the leftmost of equals.
// It does without container/heap, which would allocate for each candidate.
type mergeQueue []candidate

func (q *mergeQueue) push(c candidate) {
	*q = append(*q, c)
	heap := *q
	i := len(heap) - 1
	for i > 0 && c.before(heap[(i-1)/2]) {
		heap[i] = heap[(i-1)/2]
		i = (i - 1) / 2
	}
	heap[i] = c
}

func (q *mergeQueue) pop() candidate {
	heap := *q
	first := heap[0]
	size := len(heap) - 1
	last := heap[size]
	i := 0
	for child := 1; child < size; child = 2*i + 1 {
		if child+1 < size && heap[child+1].before(heap[child]) {
			child++
		}
		if !heap[child].before(last) {
			break
		}
		heap[i] = heap[child]
		i = child
	}
	heap[i] = last
	*q = heap[:size]
	return first
}
