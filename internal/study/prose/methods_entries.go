package prose

import (
	"path/filepath"
	"slices"

	"lexshift/internal/analysis/senses"
	"lexshift/internal/encoder"
	"lexshift/internal/say"
	"lexshift/internal/study/entries"
	"lexshift/internal/study/evidence"
	"lexshift/store"
)

// describeEntries says how the entries that a report shows were made, and those behind a run's changes of senses.
func (m *Methods) describeEntries(shown []*evidence.Entry, changes []store.SenseChange) {
	var models []string
	for _, e := range shown {
		models = append(models, modelInProse(e.Model))
	}
	for _, change := range changes {
		models = append(models, modelInProse(change.Model))
	}
	if models == nil {
		return
	}
	slices.Sort(models)
	m.say("For a word's entry, its uses of all years, or a random sample of them, were given vectors by %s.", say.Some(slices.Compact(models)))
	m.say("Names and fixed phrases were set apart. The other uses were divided finely by k-means, and the nearest groups were joined "+
		"until all lay as far apart as two senses do. That distance was measured only between uses of different documents or authors, "+
		"and a sense needed %d of those.", senses.FewestUnits)
	m.say("Kernel ridge regression then gave each use a probability of each sense. A sense's first use is the first with a probability "+
		"of %v or more, or with a person's label; a use in doubt counts for no sense.", senses.Sure)
	m.say("Unless a person or a dictionary named it, a sense is named by words of the corpus that could stand for it.")
	m.describeShares(shown)
	if len(changes) > 0 {
		m.say("The shift of a word's senses is the distance between its uses in two periods, less what sampling alone gives. " +
			"Its p value is that of dealing the documents or authors to the periods at random.")
	}
}

// describeShares says what the shares of some entries rest on.
func (m *Methods) describeShares(shown []*evidence.Entry) {
	var corrected []string
	judged, hasModels := 0, len(shown) == 0
	for _, e := range shown {
		judged += e.Judged
		hasModels = hasModels || slices.Contains(e.Bases(), entries.OfModel)
		if slices.Contains(e.Bases(), entries.Corrected) {
			corrected = append(corrected, e.Word)
		}
	}
	if judged > 0 {
		m.say("People labelled %s of the words shown, and the other uses were classified from those labels too.", say.Count(judged, "use"))
	}
	subject := "The shares of senses"
	if corrected != nil {
		m.say("The shares of the senses of %s were corrected by a random sample of labelled uses, through prediction-powered inference %s.",
			say.First(len(corrected), corrected), m.cite("angelopoulos2023"))
		subject = "Those that are marked as the model's"
	}
	if hasModels {
		m.say("%s are counts of the model's senses, whose 95%% intervals allow for the choice of texts but not for the model's errors.", subject)
	}
}

// modelInProse names the model of an entry, and one in a folder without its path.
func modelInProse(name string) string {
	switch {
	case name == entries.CorpusModel:
		return "the words around them, with vectors trained on the corpus itself"
	case encoder.IsSmall(name):
		return "the model " + encoder.Small + " (lexshift's adapter for " + encoder.SmallBase.Name + ")"
	case filepath.IsAbs(name):
		return "the model " + filepath.Base(name)
	}
	return "the model " + name
}
