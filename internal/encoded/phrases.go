package encoded

import (
	"slices"
	"strings"
)

// JoinPhrases makes each phrase one word, whose spaces stay. Within a sentence it takes the longest at each place, from the left.
func (t *Text) JoinPhrases(phrases []string) error {
	type phrase struct {
		parts []int32
		id    int32
	}
	ids, starting := make(map[string]int32, len(t.Words)), map[int32][]phrase{}
	for id, word := range t.Words {
		ids[word] = int32(id)
	}
	for _, text := range phrases {
		p, words := phrase{id: int32(len(t.Words))}, strings.Split(text, " ")
		for _, word := range words {
			if id, occurs := ids[word]; occurs {
				p.parts = append(p.parts, id)
			}
		}
		if len(p.parts) == len(words) {
			t.Words, starting[p.parts[0]] = append(t.Words, text), append(starting[p.parts[0]], p)
		}
	}
	if len(starting) == 0 {
		return nil
	}
	return t.rewrite(func(joined, rest []int32) []int32 {
		for len(rest) > 0 {
			best := phrase{rest[:1], rest[0]}
			for _, p := range starting[rest[0]] {
				if len(p.parts) > len(best.parts) && slices.Equal(p.parts, rest[:min(len(p.parts), len(rest))]) {
					best = p
				}
			}
			joined, rest = append(joined, best.id), rest[len(best.parts):]
		}
		return joined
	})
}
