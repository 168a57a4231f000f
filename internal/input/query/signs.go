package query

// HasSigns reports whether a typed text has a wildcard, or a comma that parts forms. Normalising it as a word would lose those.
func HasSigns(typed string) bool {
	return len(splitAtCommas(typed)) > 1 || termOf(typed) != Term{typed, Word}
}

// SingleWords returns the plain words that each match the query by themselves, as train and trains do in train,trains.
func (q Query) SingleWords() (words []string) {
	for _, phrase := range q {
		for _, term := range phrase[0] {
			if len(phrase) == 1 && term.Kind == Word {
				words = append(words, term.Text)
			}
		}
	}
	return words
}
