package training

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"lexshift/internal/params"
	"lexshift/internal/period"
	"lexshift/internal/progress"
	"lexshift/internal/say"
	"lexshift/internal/study/sample"
	"lexshift/store"
)

// readParams returns the params of a stored run. flag names the run in an error.
func readParams(ctx context.Context, db *store.DB, flag, run string) (params.Run, error) {
	if _, err := db.FindRun(ctx, run); errors.As(err, new(store.UnknownRun)) {
		return params.Run{}, fmt.Errorf("%s: %w", flag, err)
	} else if err != nil {
		return params.Run{}, err
	}
	return db.Params(ctx, run)
}

// settingsIn returns the settings of a stored run, with the defaults for those that it does not keep.
func settingsIn(stored params.Run) Settings {
	s := Defaults()
	s.Settings = stored.Settings
	s.Corpus = stored.Corpus
	for _, setting := range table(&s) {
		if setting.value != "" && slices.Contains(stored.Omitted, setting.key()) {
			_ = setting.set(setting.value) // a test reads every default
		}
	}
	if s.method().family&skipGram != 0 {
		s.Shards = s.shards() // a run that does not say had one
	}
	return s
}

// Like returns the settings that repeat a stored run: its method, corpus, periods, targets, phrases, lemmas and rule.
// The name, the threads and the memory are the defaults.
func Like(ctx context.Context, file store.File, run string) (s Settings, err error) {
	err = file.Use(ctx, store.Read, func(db *store.DB) error {
		s, err = settingsLike(ctx, db, run)
		return err
	})
	return s, err
}

// settingsLike is Like for a database that is open.
func settingsLike(ctx context.Context, db *store.DB, run string) (s Settings, err error) {
	stored, err := readParams(ctx, db, "--like", run)
	if err != nil {
		return s, err
	}
	if stored.Method == params.ImportMethod {
		return s, fmt.Errorf("--like: the run %s was imported, so it has no training to repeat; name another", run)
	}
	s = settingsIn(stored)
	s.Like = run
	s.Phrases = stored.Phrases
	if stored.Encoder != nil && stored.Encoder.Transformers != "" {
		s.Python, s.Bits = usualPython(), 32
	}
	s.Threads, s.Memory = Defaults().Threads, Defaults().Memory
	s.Unit = s.repeatedUnit()
	s.FromRun = "" // the words that it gave are among the targets
	if s.LemmaTable, err = storedLemmas(ctx, db, run, stored); err != nil {
		return s, err
	}
	s.Words, err = givenTargets(ctx, db, run, stored)
	return s, err
}

// repeatedUnit returns the value of --unit that gives another run the units of a stored one.
func (s Settings) repeatedUnit() string {
	if s.Unit == "" && !s.NoTest && s.UnitFrom != params.DefaultUnit {
		return sample.DocumentUnit
	}
	return s.Unit
}

// givenTargets returns a stored run's targets, or nil if they came with its corpus, which sgns-wi treats otherwise.
func givenTargets(ctx context.Context, db *store.DB, run string, stored params.Run) ([]string, error) {
	targets, err := db.Targets(ctx, run)
	if err != nil || stored.OnlyTargetsMove {
		return targets, err
	}
	corpus, err := db.Corpus(ctx, stored.Corpus)
	if err != nil {
		return nil, err
	}
	ofCorpus, err := db.FindWords(ctx, run, corpus.Targets)
	if slices.Equal(targets, slices.Compact(slices.Sorted(slices.Values(ofCorpus)))) {
		return nil, err
	}
	return targets, err
}

// withPeriodsOf returns the settings with the corpus and the periods of an earlier run, unless they name others.
// That includes all that decides which documents are in a period, and what the test shuffles.
func (s Settings) withPeriodsOf(earlier Settings) Settings {
	if s.Corpus = cmp.Or(s.Corpus, earlier.Corpus); s.Corpus != earlier.Corpus || s.Spec != (period.Spec{}) || s.Paths != nil {
		return s
	}
	s.Spec, s.Paths, s.Where = earlier.Spec, earlier.Paths, cmp.Or(s.Where, earlier.Where)
	if !s.NoTest || s.method().ofUses() {
		s.Unit = cmp.Or(s.Unit, earlier.repeatedUnit())
	}
	if !s.Command.Has("min-tokens") && s.MinTokens == Defaults().WithMethod(s.Method).MinTokens {
		s.MinTokens = earlier.MinTokens
	}
	return s
}

// withCandidates returns the settings with the top words of the run that --from-run names added to the targets.
func (s Settings) withCandidates(ctx context.Context, db *store.DB, report progress.Reporter) (Settings, error) {
	if s.FromRun == "" {
		return s, nil
	}
	earlier, err := readParams(ctx, db, "--from-run", s.FromRun)
	if err != nil {
		return s, err
	}
	words, ranked, err := db.Candidates(ctx, s.FromRun, s.Candidates)
	if err != nil {
		return s, err
	}
	s.Words = append(slices.Clone(s.Words), words...)
	report.Note("Took the top %s of the run %s.", say.Count(len(words), "word"), s.FromRun)
	s = s.withPeriodsOf(settingsIn(earlier))
	if s.method().ofUses() && s.Corpus == earlier.Corpus && s.PickedFrom == 0 {
		s.PickedFrom = max(ranked, earlier.PickedFrom)
	}
	// Each candidate stands for all its forms, and does so here too.
	if s.Corpus == earlier.Corpus && !s.JoinsForms() && !s.Command.Has("stems") && !s.Command.Has("lemmas") {
		s.Stems, s.Lemmas = earlier.Stems, earlier.Lemmas
		s.LemmaTable, err = storedLemmas(ctx, db, s.FromRun, earlier)
	}
	return s, err
}
