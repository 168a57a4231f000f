package postings

// Every sentence draws a lot by its place in the corpus, and a sample takes the sentences with the lowest.
// The index keeps a copy of those whose lots are below SampledLots.
const (
	// Lots is how many different lots there are. It is a prime.
	Lots        = 1<<31 - 1
	SampledLots = Lots / 32
	// LongestSentence is the most characters that a sentence has which draws one lot for all its words.
	LongestSentence = 5000
)
