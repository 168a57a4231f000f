package training

import (
	"cmp"
	"slices"
	"strings"

	"lexshift/internal/say"
	"lexshift/internal/tokenise"
)

// findWords normalises the targets and the phrases, and joins the phrases in the text. A target of several words is a phrase too.
func (j *job) findWords() error {
	tokeniser, occurs := tokenise.New(j.rules), map[string]bool{}
	for _, word := range j.text.Words {
		occurs[word] = true
	}
	normalise := func(typed []string) (words []string) {
		for _, entry := range typed {
			word, asText := tokeniser.Readings(entry)
			if !occurs[word] {
				word = asText
			}
			words = append(words, word)
		}
		return slices.Compact(slices.Sorted(slices.Values(words)))
	}
	j.targets = normalise(j.Words)
	j.phrases = slices.DeleteFunc(normalise(slices.Concat(j.Phrases, j.Words)), func(word string) bool { return !strings.Contains(word, " ") })
	// concordance tries them in this order.
	slices.SortStableFunc(j.phrases, func(a, b string) int { return cmp.Compare(strings.Count(b, " "), strings.Count(a, " ")) })
	say.IfAny(j.report, "No use of %s: %s.", "target", slices.DeleteFunc(slices.Clone(j.targets), func(word string) bool { return occurs[word] || strings.Contains(word, " ") }))
	say.IfAny(j.report, "--phrases lists %s that the corpus already has as one word: %s.", "expression",
		slices.DeleteFunc(normalise(j.Phrases), func(word string) bool { return strings.Contains(word, " ") }))
	return j.text.JoinPhrases(j.phrases)
}

func (j *job) isTarget(id int32) bool {
	_, found := slices.BinarySearch(j.targets, j.text.Words[id])
	return found
}

// reportPhrases comes after the tally.
func (j *job) reportPhrases() {
	var joined int64
	var absent []string
	for _, phrase := range j.phrases {
		before := joined
		if id := slices.Index(j.text.Words, phrase); id >= 0 {
			for _, p := range j.periods {
				joined += p.Tally.Uses[id]
			}
		}
		if joined == before {
			absent = append(absent, phrase)
		}
	}
	if len(j.phrases) > 0 {
		j.report.Note("Joined %s of %s.", say.Count(joined, "use"), say.Count(len(j.phrases)-len(absent), "phrase"))
	}
	say.IfAny(j.report, "No use of %s: %s.", "phrase", absent)
}
