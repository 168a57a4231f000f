package training

import (
	"fmt"

	"lexshift/internal/analysis"
	"lexshift/internal/progress"
)

// checkSegmented refuses a run whose tokens are largely no words, but characters or whole clauses of a script without spaces.
// A corpus of marked uses may be trained, since its targets are words; unsegmented then says that no other word is to be ranked.
// warn is told of a smaller share of such text.
func checkSegmented(run *analysis.Run, marked bool, warn progress.Reporter) (unsegmented bool, err error) {
	const worthSaying, tooMuch = 0.005, 0.1
	share := run.Rules.UnsegmentedShare(run.Text.Words, run.Counts())
	const what = "in a script without spaces between words, such as Chinese, Japanese, Thai or Tibetan"
	switch {
	case share < worthSaying:
	case share < tooMuch:
		warn.Note("%.1f%% of the tokens are pieces of text %s, and are no words.", 100*share, what)
	case marked:
		warn.Note("The text is %s. Only the marked words are ranked, and the collocates and causes rest on single characters.", what)
		return true, nil
	default:
		return false, fmt.Errorf("the text is %s, so a ranking would be one of characters, syllables or clauses, and not of words. "+
			"Segment it first, with spaces between the words and a sentence on each line, and ingest it into a new corpus with --tokenized; "+
			"or have spaCy or Stanza write it as CoNLL-U, as the manual's page on lemmas shows", what)
	}
	return false, nil
}
