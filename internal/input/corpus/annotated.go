package corpus

import (
	"cmp"
	"strings"
	"unicode"
	"unicode/utf8"

	"lexshift/internal/input/textfile"
	"lexshift/internal/input/tokenise"
)

// word is a token of an annotated source.
type word struct {
	form, lemma, tag string
	glued            bool   // no space comes before it
	isForeign        bool   // whether its source marks it as in another language
	parts            []word // the words of a contraction, which have the lemmas
}

// sentence collects annotated words.
type sentence struct {
	words []word
	size  int
}

// push adds a word, and refuses a sentence that never ends.
func (s *source) push(to *sentence, w word, line int) error {
	// The words themselves take more memory than their letters.
	if to.size += 64 + len(w.form) + len(w.lemma) + len(w.tag); to.size > textfile.MaxRecord {
		return s.errorAt(line, "a sentence is past the limit of %d MB; mark where the sentences end", textfile.MaxRecord>>20)
	}
	to.words = append(to.words, w)
	return nil
}

// endsBefore guesses whether a sentence ends before a word, for sources that do not mark them.
func (t sentence) endsBefore(next string) bool {
	at := len(t.words) - 1
	for at >= 0 && strings.Trim(t.words[at].form, `"'”’»)]`) == "" {
		at--
	}
	first, _ := utf8.DecodeRuneInString(next)
	if at < 0 || strings.Trim(t.words[at].form, ".!?…。") != "" || !unicode.IsLetter(first) && !strings.ContainsRune("„“«(—", first) || unicode.IsLower(first) {
		return false
	}
	return at == 0 || !tokenise.EndsInAbbreviation(t.words[at-1].form+t.words[at].form)
}

// addSentence adds and empties a sentence. If the source does not give its text, that is put together from the words.
func (s *source) addSentence(t *sentence, text string) error {
	if len(t.words) == 0 {
		return nil
	}
	tokens := make([]string, 0, len(t.words))
	for _, w := range t.words {
		tokens = s.appendTokens(tokens, w)
	}
	if text == "" {
		text = written(t.words)
	}
	foreign := foreignWords(t.words, text)
	*t = sentence{words: t.words[:0]}
	return s.add(tokenise.Passage{Text: text, Tokens: tokens, Foreign: foreign})
}

func (s *source) appendTokens(tokens []string, w word) []string {
	if !s.Rules.Token.Lemmas() {
		return append(tokens, w.form)
	}
	if w.lemma == "" && len(w.parts) > 0 {
		for _, part := range w.parts {
			tokens = s.appendTokens(tokens, part)
		}
		return tokens
	}
	if !tokenise.IsWord(w.form) { // whose lemma may be a word, such as SENT
		return tokens
	}
	switch w.lemma {
	case "", "_", "-", "--", "<unknown>", "@card@", "@ord@":
		w.lemma = ""
		s.Unlemmatised++
	default:
		s.hasLemmas = true
	}
	token := cmp.Or(w.lemma, w.form)
	if s.Rules.Token == tokenise.LemmaPOS && w.tag != "" && w.tag != "_" {
		token, s.hasTags = token+"_"+strings.NewReplacer("_", "-", " ", "-").Replace(w.tag), true
	}
	return append(tokens, token)
}

func written(words []word) string {
	var text strings.Builder
	for i, w := range words {
		closes := strings.Trim(w.form, ".,;:!?)]") == ""
		if i > 0 && !w.glued && !closes && words[i-1].form != "(" && words[i-1].form != "[" {
			text.WriteByte(' ')
		}
		text.WriteString(w.form)
	}
	return text.String()
}
