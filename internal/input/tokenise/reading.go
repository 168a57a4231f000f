package tokenise

import (
	"cmp"
	"strings"
)

// Reading is how a run reads stored tokens: each form as its word, and then each of its phrases as one word.
// The zero value reads every token as it is.
type Reading struct {
	Forms   Forms
	Phrases Phrases
}

// ReadSentence is a stored sentence as a run reads it. Stored has, for each of the Words, the tokens that it stands for.
// Splitting another sentence into it uses its memory again.
type ReadSentence struct{ Words, Stored []string }

// Split reads the tokens of a stored sentence, which are joined by spaces.
func (r Reading) Split(into *ReadSentence, tokens string) {
	if len(r.Forms) == 0 {
		into.Words = r.Phrases.Split(into.Words[:0], tokens)
		into.Stored = append(into.Stored[:0], into.Words...)
		return
	}
	into.Stored = Phrases(nil).Split(into.Stored[:0], tokens)
	into.Words = into.Words[:0]
	for _, form := range into.Stored {
		into.Words = append(into.Words, cmp.Or(r.Forms[form], form))
	}
	if len(r.Phrases) == 0 {
		return
	}
	into.Words = r.Phrases.Split(into.Words[:0], strings.Join(into.Words, " "))
	next := 0
	for i, word := range into.Words {
		length := Length(word)
		into.Stored[i] = strings.Join(into.Stored[next:next+length], " ")
		next += length
	}
	into.Stored = into.Stored[:len(into.Words)]
}

// Length returns the number of tokens in a word or a phrase.
func Length(word string) int { return 1 + strings.Count(word, " ") }
