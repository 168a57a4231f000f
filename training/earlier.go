package training

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"

	"lexshift/internal/period"
	"lexshift/internal/progress"
	"lexshift/internal/say"
	"lexshift/store"
)

// storedSettings is runs.params: a run's settings, and what else a later command needs to know of how it was made.
type storedSettings struct {
	Settings
	CorpusHash   string            `json:"corpus_hash"`
	Joined       []string          `json:"phrases,omitempty"`
	Tied         bool              `json:"only_targets_move,omitempty"`
	AnalysedFrom string            `json:"analysed_from,omitempty"`
	Analyses     []string          `json:"analyses,omitempty"`
	Shuffled     map[string]string `json:"shuffled,omitempty"`
}

// fellBack reports whether an earlier lexshift shuffled documents in a run that was given another unit, as it did where the values were few.
func (s storedSettings) fellBack() bool {
	return s.UnitFrom == "" && slices.ContainsFunc(slices.Collect(maps.Values(s.Shuffled)), func(kind string) bool { return kind != s.Unit })
}

// readSettings returns those of a stored run, with the defaults for what its method did not take. flag names the run in an error.
func readSettings(ctx context.Context, db *store.DB, flag, run string) (stored storedSettings, err error) {
	if _, err := db.FindRun(ctx, run); errors.As(err, new(store.UnknownRun)) {
		return stored, fmt.Errorf("%s: %w", flag, err)
	} else if err != nil {
		return stored, err
	}
	stored.Settings = Defaults()
	stored.ScoreVersion, stored.CountReprints = 1, true // as in a run of format 1, whose params name neither
	stored.Corpus, err = db.Settings(ctx, run, &stored)
	return stored, err
}

// Like returns the settings that repeat a stored run: its method, corpus, periods, targets, phrases and rule.
// The name, the threads and the memory are the defaults.
func Like(ctx context.Context, file store.File, run string) (s Settings, err error) {
	err = file.Use(ctx, store.Read, func(db *store.DB) error {
		s, err = SettingsOf(ctx, db, run)
		return err
	})
	return s, err
}

// SettingsOf is Like for a database that is open.
func SettingsOf(ctx context.Context, db *store.DB, run string) (s Settings, err error) {
	stored, err := readSettings(ctx, db, "--like", run)
	if err != nil {
		return s, err
	}
	if stored.Method == importMethod {
		return s, fmt.Errorf("--like: the run %s was imported, so it has no training to repeat; name another", run)
	}
	s = stored.Settings
	s.Like, s.Phrases, s.Threads, s.Memory = run, stored.Joined, Defaults().Threads, Defaults().Memory
	s.Unit = s.repeatedUnit()
	s.FromRun = "" // the words that it gave are among the targets
	s.Words, err = givenTargets(ctx, db, run, stored)
	return s, err
}

// repeatedUnit returns the value of --unit that gives another run the units of a stored one.
func (s Settings) repeatedUnit() string {
	if s.Unit == "" && !s.NoTest && s.UnitFrom != store.DefaultUnit {
		return DocumentUnit
	}
	return s.Unit
}

// givenTargets returns a stored run's targets, or nil if they came with its corpus, which sgns-wi treats otherwise.
func givenTargets(ctx context.Context, db *store.DB, run string, stored storedSettings) ([]string, error) {
	targets, err := db.Targets(ctx, run)
	if err != nil || stored.Tied {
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
	earlier, err := readSettings(ctx, db, "--from-run", s.FromRun)
	if err != nil {
		return s, err
	}
	words, ranked, err := db.Candidates(ctx, s.FromRun, s.Candidates)
	if err != nil {
		return s, err
	}
	s.Words = append(slices.Clone(s.Words), words...)
	report.Note("Took the top %s of the run %s.", say.Count(len(words), "word"), s.FromRun)
	s = s.withPeriodsOf(earlier.Settings)
	if s.method().ofUses() && s.Corpus == earlier.Corpus && s.PickedFrom == 0 {
		s.PickedFrom = max(ranked, earlier.PickedFrom)
	}
	return s, nil
}
