package pieces

import (
	"math/rand/v2"
	"testing"
)

func TestTrieAgreesWithMap(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 0))
	alphabet := []rune("aA!bя中\x00") // The first three share a branchBit.
	randomKey := func() string {
		key := make([]rune, random.IntN(7))
		for i := range key {
			key[i] = alphabet[random.IntN(len(alphabet))]
		}
		return string(key)
	}

	v := vocabulary{trie: newTrie(0)}
	ids := map[string]int32{}
	for id := range int32(5000) {
		key := randomKey()
		want, known := ids[key]
		if !known {
			want = absent
		}
		if got := v.id(key); got != want {
			t.Fatalf("%q has the value %d, not %d", key, got, want)
		}
		if v.put(key, id) == known {
			t.Fatalf("put is wrong about whether %q is new", key)
		}
		ids[key] = id
	}
}
