package pieces

import "math/bits"

const (
	root   int32 = 0  // The node of the empty string.
	absent int32 = -1 // Stands for a node, a value or a character that does not exist.
)

// A trie maps strings to values that are not negative, and finds those that begin a text.
//
// Its time goes on cache misses, and the layout keeps them few. The nodes that a key adds lie one after another, so most edges lead to
// the next node. The other edges, at most one for each key, lie in a hash table with linear probing.
type trie struct {
	nodes    []trieNode
	branches []branch // The length is a power of two, and at most two thirds are in use.
	used     int      // How many of the branches are in use.
}

type trieNode struct {
	value    int32
	toNext   rune   // The character that leads to the next node of the list, or absent.
	branches uint32 // Has branchBit(r) for each character r that leads elsewhere, which spares most searches that would fail.
}

func branchBit(r rune) uint32 { return 1 << (r & 31) }

// A branch leads from a node to its child by one character. None leads to the root, so a child of zero marks a free slot.
type branch struct {
	parent int32
	r      rune
	child  int32
}

// newTrie returns an empty trie that can take about so many keys before it has to grow.
func newTrie(keys int) *trie {
	nodes := make([]trieNode, 1, 2*keys+1)
	nodes[root] = trieNode{value: absent, toNext: absent}
	slots := 1 << bits.Len(uint(keys+keys/2+8))
	return &trie{nodes: nodes, branches: make([]branch, slots)}
}

// slot returns the place in the table where a branch is, or else where it would go.
func (t *trie) slot(parent int32, r rune) *branch {
	const goldenRatio = 0x9E3779B97F4A7C15 // The multiplier of Fibonacci hashing.
	mask := uint64(len(t.branches) - 1)
	key := uint64(parent)<<21 | uint64(r)
	for i := key * goldenRatio >> bits.LeadingZeros64(mask); ; i = (i + 1) & mask {
		b := &t.branches[i]
		if b.child == root || (b.parent == parent && b.r == r) {
			return b
		}
	}
}

// child returns the node that a character leads to, or absent.
func (t *trie) child(parent int32, r rune) int32 {
	node := &t.nodes[parent]
	if node.toNext == r {
		return parent + 1
	}
	if node.branches&branchBit(r) == 0 {
		return absent
	}
	child := t.slot(parent, r).child
	if child == root {
		return absent
	}
	return child
}

func (t *trie) value(node int32) int32 { return t.nodes[node].value }

// put sets the value of a key, and reports whether the key is new.
func (t *trie) put(key string, value int32) bool {
	node := root
	for _, r := range key {
		child := t.child(node, r)
		if child == absent {
			child = t.addChild(node, r)
		}
		node = child
	}
	isNew := t.value(node) == absent
	t.nodes[node].value = value
	return isNew
}

func (t *trie) addChild(parent int32, r rune) int32 {
	child := int32(len(t.nodes))
	t.nodes = append(t.nodes, trieNode{value: absent, toNext: absent})
	if child == parent+1 {
		t.nodes[parent].toNext = r
		return child
	}
	t.used++
	if 3*t.used > 2*len(t.branches) {
		t.grow()
	}
	t.nodes[parent].branches |= branchBit(r)
	*t.slot(parent, r) = branch{parent, r, child}
	return child
}

func (t *trie) grow() {
	old := t.branches
	t.branches = make([]branch, 2*len(old))
	for _, b := range old {
		if b.child != root {
			*t.slot(b.parent, b.r) = b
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
		if t.value(node) != absent {
			value = t.value(node)
			length = i + 1
		}
	}
	return value, length
}
