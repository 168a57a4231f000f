package query

// Words is the words of a corpus that fill a slot. Nil is every word.
type Words map[string]bool

// Has reports whether a word is among them.
func (w Words) Has(word string) bool { return w == nil || w[word] }

// Matcher is a query whose slots are filled with a corpus's words. It has a sequence for each way in which it can match.
type Matcher [][]Words

// Span is the place of a match in a sentence: the tokens before it, and those up to its end.
type Span struct{ Start, End int }

// Spans returns the matches among a sentence's tokens, from the left. Of those that start at one token it takes the longest,
// and it leaves out one that lies within another. So "civil war, war" counts a civil war once.
func (m Matcher) Spans(tokens []string) (spans []Span) {
	reached := 0
	for start := range tokens {
		end := start
		for _, sequence := range m {
			if start+len(sequence) > end && begins(tokens[start:], sequence) {
				end = start + len(sequence)
			}
		}
		if end > start && end > reached {
			spans = append(spans, Span{start, end})
			reached = end
		}
	}
	return spans
}

// begins reports whether the first tokens fill a sequence.
func begins(tokens []string, sequence []Words) bool {
	if len(tokens) < len(sequence) {
		return false
	}
	for i, words := range sequence {
		if !words.Has(tokens[i]) {
			return false
		}
	}
	return true
}
