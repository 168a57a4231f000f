package encoded

import (
	"slices"
	"strings"
)

// JoinPhrases makes each phrase one word, whose spaces stay. Within a sentence it takes the longest at each place, from the left.
func (t *Text) JoinPhrases(phrases []string) {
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
		return
	}
	for i := range t.Documents {
		d := &t.Documents[i]
		joined, at := d.IDs[:0], 0
		for sentence, end := range d.Ends {
			for at < int(end) {
				best := phrase{d.IDs[at : at+1], d.IDs[at]}
				for _, p := range starting[d.IDs[at]] {
					if len(p.parts) > len(best.parts) && slices.Equal(p.parts, d.IDs[at:min(at+len(p.parts), int(end))]) {
						best = p
					}
				}
				joined, at = append(joined, best.id), at+len(best.parts)
			}
			d.Ends[sentence] = int32(len(joined))
		}
		d.IDs = joined
	}
}
