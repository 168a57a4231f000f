package evidence

import (
	"context"
	"errors"

	"lexshift/internal/study/sample"
	"lexshift/internal/study/search"
	"lexshift/store"
)

// AskSense is Ask for one query that keeps to a sense of its entry, which is given by its number or its name. That makes
// one item, whose name says the sense. For the empty sense it is just Ask. Where the query is the cause, the error is an Unavailable.
func AskSense(ctx context.Context, db *store.DB, run string, typed []string, isRegex bool, typedSense string) (Asked, error) {
	if typedSense == "" {
		return Ask(ctx, db, run, typed, isRegex)
	}
	sense, err := senseInRun(ctx, db, run, typed, isRegex, typedSense)
	if errors.As(err, new(search.Unanswerable)) {
		return Asked{}, Unavailable(err.Error())
	} else if err != nil {
		return Asked{}, err
	}
	if len(sense.Counted) == 0 {
		return Asked{}, Unavailablef("no use counts for %s; label some with lexshift senses --label", sense.Title())
	}
	found := sense.Entry.Found
	item := sample.Item{Uses: sense.UsesByDocument(), Places: sense.Places()}
	for _, form := range found.Forms {
		item.Forms = append(item.Forms, form.Form)
	}
	about := &aboutItem{notes: append(found.Notes(), sense.Note()), isRegex: isRegex, isSense: true}
	about.forms = []search.Form{{Form: found.Name, Uses: int64(len(sense.Counted))}}
	texts, err := search.ReadRunTexts(ctx, db, run)
	if err != nil {
		return Asked{}, err
	}
	note, err := sense.RunNote(ctx, db, texts)
	if err != nil {
		return Asked{}, err
	}
	if note != "" {
		about.notes = append(about.notes, note)
	}
	name := sense.Title()
	a := asking{db: db, run: run, corpus: sense.Entry.Corpus}
	a.Asked = Asked{Words: []string{name}, Items: sample.Items{name: item}, about: map[string]*aboutItem{name: about}}
	if err := a.placeItems(ctx); err != nil {
		return Asked{}, err
	}
	if about.outside != nil { // whose command takes a query, and no title
		about.outside.Name, about.outside.Sense = found.Name, sense.Sense
	}
	return a.Asked, nil
}

func senseInRun(ctx context.Context, db *store.DB, run string, typed []string, isRegex bool, typedSense string) (*search.Sense, error) {
	if err := search.CheckOneQuery(typed); err != nil {
		return nil, err
	}
	corpus, err := CorpusOfRun(ctx, db, run)
	if err != nil {
		return nil, err
	}
	return search.FindSense(ctx, db, corpus, run, search.Query{Text: typed[0], Regex: isRegex}, typedSense)
}

// CorpusOfRun returns the corpus whose entries bear on a run. For a run without texts the error is an Unavailable.
func CorpusOfRun(ctx context.Context, db *store.DB, run string) (string, error) {
	in, err := db.JudgingOf(ctx, run)
	if err == nil && in.Corpus == "" {
		return "", Unavailablef("senses need texts, and the run %s was imported without any; give it its texts with lexshift analyse", run)
	}
	return in.Corpus, err
}
