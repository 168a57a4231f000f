package annotation

import "testing"

func TestPairsAreDistinctAndEvenlySpread(t *testing.T) {
	for uses := range 30 {
		seen, counts := map[[2]int]bool{}, make([]int, uses)
		for _, pair := range pairs(uses, 10, 1) {
			a, b := min(pair[0], pair[1]), max(pair[0], pair[1])
			if a == b || seen[[2]int{a, b}] {
				t.Fatalf("of %d uses, %v is no new pair", uses, pair)
			}
			seen[[2]int{a, b}] = true
			counts[a]++
			counts[b]++
		}
		for use, count := range counts {
			if count < min(9, uses-1) || count > 10 {
				t.Errorf("of %d uses, number %d is in %d pairs", uses, use, count)
			}
		}
	}
}
