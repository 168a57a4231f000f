package pieces

import "math/bits"

const (
	root   int32 = 0  // The node of the empty string.
	absent int32 = -1 // Stands for a node or a value that does not exist.
)

// A trie maps strings to values that are not negative, and finds those that begin a text. Its edges lie in one hash table with linear
// probing, which fills and answers faster than a Go map, and holds no pointers for the garbage collector to follow.
type trie struct {
	edges  []edge  // The length is a power of two, and at most two thirds are in use.
	values []int32 // By node.
}

// An edge leads from a node to its child by one character. No edge leads to the root, so a child of zero marks a free slot.
type edge struct {
	parent int32
	r      rune
	child  int32
}

// newTrie returns an empty trie that can take some number of nodes before it has to grow.
func newTrie(nodes int) *trie {
	slots := 1 << bits.Len(uint(nodes+nodes/2+8))
	values := make([]int32, 1, nodes+1)
	values[root] = absent
	return &trie{edges: make([]edge, slots), values: values}
}

// slot returns the place in the table where an edge is, or else where it would go.
func (t *trie) slot(parent int32, r rune) *edge {
	const goldenRatio = 0x9E3779B97F4A7C15 // The multiplier of Fibonacci hashing.
	mask := uint64(len(t.edges) - 1)
	key := uint64(parent)<<21 | uint64(r)
	for i := key * goldenRatio >> bits.LeadingZeros64(mask); ; i = (i + 1) & mask {
		e := &t.edges[i]
		if e.child == root || (e.parent == parent && e.r == r) {
			return e
		}
	}
}

// child returns the node that a character leads to, or absent.
func (t *trie) child(parent int32, r rune) int32 {
	child := t.slot(parent, r).child
	if child == root {
		return absent
	}
	return child
}

// put sets the value of a key, and reports whether the key is new.
func (t *trie) put(key string, value int32) bool {
	node := root
	for _, r := range key {
		if 3*len(t.values) > 2*len(t.edges) {
			t.grow()
		}
		e := t.slot(node, r)
		if e.child == root {
			*e = edge{node, r, int32(len(t.values))}
			t.values = append(t.values, absent)
		}
		node = e.child
	}
	isNew := t.values[node] == absent
	t.values[node] = value
	return isNew
}

func (t *trie) grow() {
	old := t.edges
	t.edges = make([]edge, 2*len(old))
	for _, e := range old {
		if e.child != root {
			*t.slot(e.parent, e.r) = e
		}
	}
}

// node returns the node of a key or of a key's prefix, or absent.
func (t *trie) node(key string) int32 {
	node := root
	for _, r := range key {
		node = t.child(node, r)
		if node == absent {
			break
		}
	}
	return node
}

// longest returns the value and the length of the longest start of a text that leads from a node to a value, or absent and zero.
func (t *trie) longest(node int32, text []char) (value int32, length int) {
	value = absent
	for i, c := range text {
		node = t.child(node, c.r)
		if node == absent {
			break
		}
		if t.values[node] != absent {
			value = t.values[node]
			length = i + 1
		}
	}
	return value, length
}
