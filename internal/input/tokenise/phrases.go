package tokenise

import "strings"

// Phrases holds the expressions that a run takes as one word, under their first words.
type Phrases map[string][]string

// NewPhrases takes a run's phrases, the longest first.
func NewPhrases(phrases []string) Phrases {
	byFirst := Phrases{}
	for _, phrase := range phrases {
		first, _, _ := strings.Cut(phrase, " ")
		byFirst[first] = append(byFirst[first], phrase)
	}
	return byFirst
}

// Split appends the tokens of a stored sentence, with each phrase as one. It takes the longest at each place, from the left.
func (p Phrases) Split(tokens []string, sentence string) []string {
	for sentence != "" {
		token, _, _ := strings.Cut(sentence, " ")
		for _, phrase := range p[token] {
			if rest, found := strings.CutPrefix(sentence, phrase); found && (rest == "" || rest[0] == ' ') {
				token = phrase
				break
			}
		}
		tokens, sentence = append(tokens, token), sentence[min(len(token)+1, len(sentence)):]
	}
	return tokens
}
