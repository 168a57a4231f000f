package training

import (
	"context"
	"maps"
	"path/filepath"
	"slices"

	pretrained "lexshift/internal/encoder"
	"lexshift/internal/invocation"
	"lexshift/internal/say"
	"lexshift/internal/study/entries"
	"lexshift/internal/study/evidence"
	"lexshift/store"
)

// sensesReading is what one model read for a run or its report.
type sensesReading struct {
	isWhole bool     // the run's whole vocabulary
	words   []string // of the run, whose entries it has compared
	entries []string // that are asked for by their queries
}

// AddSenses adds the commands that read the senses behind a run's revised causes, and those that make some further entries.
// An entry that people have corrected is repeated edit by edit.
func (r *Recipe) AddSenses(ctx context.Context, db *store.DB, run string, shown []*evidence.Entry) error {
	changes, err := db.SenseChanges(ctx, run)
	if err != nil {
		return err
	}
	var words []string
	for _, change := range changes {
		if change.Entry != "" {
			words = append(words, change.Entry)
		}
	}
	for _, e := range shown {
		words = append(words, e.Word)
	}
	replayed, err := r.addCorrected(ctx, db, run, slices.Compact(slices.Sorted(slices.Values(words))), changes)
	if err != nil {
		return err
	}
	changes = slices.DeleteFunc(changes, func(c store.SenseChange) bool { return slices.Contains(replayed, c.Entry) })
	shown = slices.DeleteFunc(slices.Clone(shown), func(e *evidence.Entry) bool { return slices.Contains(replayed, e.Word) })
	byModel := readingsOf(changes, shown)
	for _, model := range slices.Sorted(maps.Keys(byModel)) {
		r.addReading(model, *byModel[model])
	}
	if len(byModel) > 0 {
		r.Caveats = append(r.Caveats, "An entry that nobody has corrected is made afresh. "+
			"If it was made from other texts or another sample of the uses, it may have other senses and shares.")
	}
	return nil
}

// addCorrected adds the commands for those of some entries that people have corrected, labelled or defined, and returns their words.
func (r *Recipe) addCorrected(ctx context.Context, db *store.DB, run string, words []string, changes []store.SenseChange) (replayed []string, err error) {
	in, err := db.JudgingOf(ctx, run)
	if err != nil {
		return nil, err
	}
	texts, err := db.TextsHash(ctx, in.Corpus)
	if err != nil {
		return nil, err
	}
	hasSameIDs, err := db.HasPlainDocumentIDs(ctx, in.Corpus)
	if err != nil {
		return nil, err
	}
	people := map[string]string{}
	var approximate, withoutRemoved []string
	for _, word := range words {
		history, err := entries.History(ctx, db, in.Corpus, word)
		if err != nil {
			return nil, err
		}
		isByPeople := func(edit entries.Edit) bool { return !isReading(edit) }
		if !slices.ContainsFunc(history, isReading) || !slices.ContainsFunc(history, isByPeople) {
			continue
		}
		replayed = append(replayed, word)
		one := replay{Recipe: r, run: run, word: word, people: people}
		one.add(history)
		compared := slices.IndexFunc(changes, func(c store.SenseChange) bool { return c.Entry == word })
		if compared >= 0 && !one.hasSampledRun {
			r.addSensesOf(changes[compared].Word, "--show=change")
		}
		isOfOtherTexts := func(edit entries.Edit) bool { return edit.Texts != "" && edit.Texts != texts }
		if one.isApproximate || !hasSameIDs || slices.ContainsFunc(history, isOfOtherTexts) {
			approximate = append(approximate, word)
		}
		if slices.ContainsFunc(history, restsOnRemovedLabels) {
			withoutRemoved = append(withoutRemoved, word)
		}
	}
	if withoutRemoved != nil {
		r.Caveats = append(r.Caveats, "The senses of "+say.Some(withoutRemoved)+" were shaped beside labels that have been removed, which these commands do not give. "+
			"They may so come out otherwise, and a correction of a sense that only those labels made is refused.")
	}
	if approximate != nil {
		r.Caveats = append(r.Caveats, "People corrected the senses of "+say.Some(approximate)+" beside other texts or runs than these commands make. "+
			"The senses may so come out otherwise, labels that were exported for another run are left out, and a label whose use has another id is refused.")
	}
	return replayed, nil
}

// restsOnRemovedLabels reports whether an edit shaped the senses while they had labels that are gone. One that only labels does the same without them.
func restsOnRemovedLabels(edit entries.Edit) bool {
	return edit.FollowsForgotten && (edit.Reading != entries.Reading{} || !edit.Corrections.IsEmpty())
}

// readingsOf returns what each model read.
func readingsOf(changes []store.SenseChange, shown []*evidence.Entry) map[string]*sensesReading {
	byModel := map[string]*sensesReading{}
	of := func(model string) *sensesReading {
		if byModel[model] == nil {
			byModel[model] = new(sensesReading)
		}
		return byModel[model]
	}
	isCompared := map[string]bool{}
	for _, change := range changes {
		reading := of(change.Model)
		_, isRegex := store.JudgedQuery(change.Word)
		switch {
		case change.Entry == "":
			reading.isWhole = true
		case isCompared[change.Entry]:
		case isRegex || store.IsQuery(change.Word):
			reading.entries = append(reading.entries, change.Entry)
		default:
			reading.words = append(reading.words, change.Word)
		}
		isCompared[change.Entry] = true
	}
	for _, e := range shown {
		if !isCompared[e.Word] || e.IsCertain() { // a run's own reading may stop short of the first uses
			of(e.Model).entries = append(of(e.Model).entries, e.Word)
		}
	}
	return byModel
}

func (r *Recipe) addReading(model string, reading sensesReading) {
	if reading.isWhole {
		r.addSenses(modelFlag(model), "--all")
	}
	if reading.words != nil {
		slices.Sort(reading.words)
		r.addSenses(modelFlag(model), "--words="+r.writeList("senses", reading.words))
	}
	for _, word := range reading.entries {
		r.addSensesOf(word, modelFlag(model))
	}
}

// modelFlag returns the flag that names a model without its revision or its path.
func modelFlag(model string) string {
	if pretrained.IsSmall(model) {
		model = pretrained.Small
	} else if filepath.IsAbs(model) {
		model = filepath.Base(model)
	}
	return "--model=" + model
}

func (r *Recipe) addSenses(arguments ...string) {
	r.Lines = append(r.Lines, invocation.ShellWords(append([]string{"lexshift", "senses", repeatedFile}, arguments...)...))
}
