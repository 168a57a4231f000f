package entries

import (
	"context"
	"slices"
	"strings"
	"unicode"

	"lexshift/internal/analysis/senses"
	"lexshift/internal/analysis/uses"
	"lexshift/store"
)

// sentence is a stored sentence, split for the uses in it.
type sentence struct {
	tokens []string
	text   []rune
}

func splitSentence(s store.Sentence) sentence {
	return sentence{tokens: strings.Split(s.Tokens, " "), text: []rune(s.Text)}
}

// sentenceKey is a number for a sentence's place in the corpus. keyOfSentence is the same in SQL.
func sentenceKey(document int64, position int) int64 { return document<<31 + int64(position) }

const keyOfSentence = "(doc_id << 31) + position"

// eachSentenceAt calls visit for the sentences with some keys, in their order in the corpus.
func eachSentenceAt(ctx context.Context, db *store.DB, keys []int64, visit func(key int64, s store.Sentence)) error {
	const atOnce = 5000
	for some := range slices.Chunk(slices.Compact(slices.Sorted(slices.Values(keys))), atOnce) {
		documents := make([]int64, len(some))
		for i, key := range some {
			documents[i] = key >> 31
		}
		condition := keyOfSentence + " IN (SELECT " + store.Unnested(some) + ")"
		err := db.EachSentenceOf(ctx, slices.Compact(documents), condition, true, func(s store.Sentence) error {
			visit(sentenceKey(s.Document, s.Position), s)
			return nil
		})
		if err != nil {
			return err
		}
	}
	return nil
}

// quote gives some uses their passages and contexts, unless they have them.
func quote(ctx context.Context, db *store.DB, some []*Use) error {
	var keys []int64
	inSentence := map[int64][]*Use{}
	for _, u := range some {
		if u.Passage.Text == "" {
			key := sentenceKey(u.DocumentID, u.Position)
			keys = append(keys, key)
			inSentence[key] = append(inSentence[key], u)
		}
	}
	return eachSentenceAt(ctx, db, keys, func(key int64, stored store.Sentence) {
		s := splitSentence(stored)
		for _, u := range inSentence[key] {
			u.quoteFrom(s)
		}
	})
}

// quoteFrom sets the passage and the context of a use whose place in the sentence is known.
func (u *Use) quoteFrom(s sentence) {
	u.Passage = store.PassageAround(s.text, u.Start, u.End, uses.LongestSentence)
	start, end := min(u.TokenStart, len(s.tokens)), min(u.TokenEnd, len(s.tokens)) // a new spelling may have joined tokens
	u.context = senses.Context{
		Before: cloned(s.tokens[max(0, start-uses.Reach):start]),
		After:  cloned(s.tokens[end:min(len(s.tokens), end+uses.Reach)]),
	}
	if start > 0 && u.End > u.Start+1 {
		u.context.Capital = unicode.IsUpper(s.text[u.Start]) && !unicode.IsUpper(s.text[u.End-1])
		u.context.Small = unicode.IsLower(s.text[u.Start])
	}
}

// fewWords returns a quoted use with up to three words from each side.
func (u *Use) fewWords() string {
	const words, reach = 3, 40
	left, word, right := u.Passage.InContext(reach)
	before, after := strings.Split(left, " "), strings.Split(right, " ") // the pieces next to the word are empty, or marks
	left = strings.Join(before[max(0, len(before)-words-1):], " ")
	right = strings.Join(after[:min(len(after), words+1)], " ")
	return strings.Join(strings.Fields(left+word+right), " ")
}

// cloned returns a copy of some tokens that keeps no sentence in memory.
func cloned(tokens []string) []string {
	copies := make([]string, len(tokens))
	for i, token := range tokens {
		copies[i] = strings.Clone(token)
	}
	return copies
}
