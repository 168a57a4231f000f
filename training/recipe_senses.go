package training

import (
	"context"
	"maps"
	"path/filepath"
	"slices"

	pretrained "lexshift/internal/encoder"
	"lexshift/internal/invocation"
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
func (r *Recipe) AddSenses(ctx context.Context, db *store.DB, run string, shown []*evidence.Entry) error {
	changes, err := db.SenseChanges(ctx, run)
	if err != nil {
		return err
	}
	byModel := readingsOf(changes, shown)
	for _, model := range slices.Sorted(maps.Keys(byModel)) {
		r.addReading(model, *byModel[model])
	}
	if len(byModel) > 0 {
		r.Caveats = append(r.Caveats, "These commands make the entries afresh. One that was made from other texts or another sample of the uses, "+
			"from a dictionary, or with people's labels and corrections, may have other senses and shares.")
	}
	return nil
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
	if pretrained.IsSmall(model) {
		model = pretrained.Small
	} else if filepath.IsAbs(model) {
		model = filepath.Base(model)
	}
	senses := func(arguments ...string) {
		command := []string{"lexshift", "senses", repeatedFile, "--model=" + model}
		r.Lines = append(r.Lines, invocation.ShellWords(append(command, arguments...)...))
	}
	if reading.isWhole {
		senses("--all")
	}
	if reading.words != nil {
		slices.Sort(reading.words)
		senses("--words=" + r.writeList("senses", reading.words))
	}
	for _, word := range reading.entries {
		text, isRegex := store.JudgedQuery(word)
		if isRegex {
			senses("--regex", "--", text)
		} else {
			senses("--", text)
		}
	}
}
