package encoded

import "cmp"

// JoinForms replaces each form by its word, once. The words are then again in the order of their first use.
func (t *Text) JoinForms(wordOf map[string]string) error {
	if len(wordOf) == 0 {
		return nil
	}
	var words []string
	ids := make(map[string]int32, len(t.Words))
	renumbered := make([]int32, len(t.Words))
	for id, form := range t.Words {
		word := cmp.Or(wordOf[form], form)
		if _, known := ids[word]; !known {
			ids[word] = int32(len(words))
			words = append(words, word)
		}
		renumbered[id] = ids[word]
	}
	t.Words = words
	return t.rewrite(func(joined, sentence []int32) []int32 {
		for _, id := range sentence {
			joined = append(joined, renumbered[id])
		}
		return joined
	})
}
