package training

import (
	"cmp"
	"slices"
	"strings"

	"lexshift/internal/analysis"
	"lexshift/internal/progress"
	"lexshift/internal/say"
)

func isPhrase(word string) bool { return strings.Contains(word, " ") }

// findWords returns the targets and the phrases of the settings as the run's text spells them.
// A target of several words is a phrase too. The phrases come longest first, which is how the concordance tries them.
func findWords(run *analysis.Run, s Settings, warn progress.Reporter) (targets, phrases []string, err error) {
	if len(s.Words)+len(s.Phrases) == 0 {
		return nil, nil, nil
	}
	vocabulary, err := countVocabulary(run) // the caller counts again once the phrases are joined
	if err != nil {
		return nil, nil, err
	}
	normalise := func(typed []string) []string {
		return slices.Compact(slices.Sorted(slices.Values(run.Rules.FindJoinedWords(typed, vocabulary, run.Forms))))
	}
	targets, listed := normalise(s.Words), normalise(s.Phrases)
	phrases = slices.DeleteFunc(slices.Concat(targets, listed), func(word string) bool { return !isPhrase(word) })
	slices.SortFunc(phrases, func(a, b string) int {
		return cmp.Or(cmp.Compare(strings.Count(b, " "), strings.Count(a, " ")), cmp.Compare(a, b))
	})
	say.IfAny(warn, "No use of %s: %s.", "target", slices.DeleteFunc(slices.Clone(targets), func(word string) bool { return vocabulary[word] > 0 || isPhrase(word) }))
	say.IfAny(warn, "--phrases lists %s that the corpus already has as one word: %s.", "expression", slices.DeleteFunc(listed, isPhrase))
	return targets, slices.Compact(phrases), nil
}

// describePhrases reports how often the phrases of a counted run were joined, and warns of those that never were.
func describePhrases(run *analysis.Run, report, warn progress.Reporter) {
	if len(run.Phrases) == 0 {
		return
	}
	var joined int64
	var absent []string
	uses := run.Counts()
	for _, phrase := range run.Phrases {
		if id := slices.Index(run.Text.Words, phrase); id >= 0 && uses[id] > 0 {
			joined += uses[id]
		} else {
			absent = append(absent, phrase)
		}
	}
	report.Note("Joined %s of %s.", say.Count(joined, "use"), say.Count(len(run.Phrases)-len(absent), "phrase"))
	say.IfAny(warn, "No use of %s: %s.", "phrase", absent)
}
