package annotate

import (
	"context"
	"errors"
	"fmt"

	"lexshift/internal/say"
	"lexshift/store"
)

// target is the corpus that judgments are imported into, and the run that they are imported for.
type target struct {
	store.Judging
	isNamed bool // whether the user chose the run
}

// targetOfImport returns where to import files that judge a use. That is the named run and its corpus.
// Without a name it is the corpus that the use was drawn from, if any, and else as judgingOfRun has it.
func targetOfImport(ctx context.Context, db *store.DB, run, identifier string) (to target, err error) {
	to.isNamed = run != ""
	if !to.isNamed {
		if to.Corpus, err = corpusThatDrew(ctx, db, identifier); err != nil {
			return to, err
		}
	}
	if to.Corpus != "" {
		to.Run, err = runForUse(ctx, db, to.Corpus, identifier)
		return to, err
	}
	to.Judging, err = judgingOfRun(ctx, db, run)
	return to, err
}

// judgingOfRun returns a run with its corpus. For the empty name that is the newest run, or if there is none, the only corpus.
func judgingOfRun(ctx context.Context, db *store.DB, name string) (store.Judging, error) {
	run, err := db.FindRun(ctx, name)
	if name == "" && errors.Is(err, store.ErrNoRuns) {
		corpus, err := db.FindCorpus(ctx, "")
		return store.Judging{Corpus: corpus}, err
	}
	if err != nil {
		return store.Judging{}, err
	}
	return db.JudgingOf(ctx, run)
}

// corpusThatDrew returns the corpus from which a use was drawn, or "" if none has it.
func corpusThatDrew(ctx context.Context, db *store.DB, identifier string) (string, error) {
	return firstName(ctx, db, `SELECT coalesce(min(corpus), '') FROM (
		SELECT corpus FROM judged_uses WHERE doc_id IS NOT NULL AND (identifier = lower($1) OR list_contains(other_identifiers, lower($1)))
		UNION ALL SELECT corpus FROM entry_uses WHERE id = lower($1))`, identifier)
}

// runForUse returns the newest run of a corpus, or "" if it has none. It prefers those that have the document of a drawn use.
func runForUse(ctx context.Context, db *store.DB, corpus, identifier string) (string, error) {
	return firstName(ctx, db, `
		WITH with_document AS (SELECT d.run FROM period_documents d JOIN judged_uses USING (doc_id) WHERE identifier = lower($2))
		SELECT run FROM runs WHERE corpus = $1 ORDER BY run NOT IN (FROM with_document), position DESC`, corpus, identifier)
}

// runOfLatestJudgments returns the newest run in which the judgments that were imported last count, or else the newest in which
// any do, or "". It looks at the runs of one corpus, or for the empty name at all.
func runOfLatestJudgments(ctx context.Context, db *store.DB, corpus string) (string, error) {
	return firstName(ctx, db, `
		WITH last AS (FROM judgments WHERE $1 IN ('', corpus) QUALIFY imported = max(imported) OVER ())
		SELECT run FROM runs r SEMI JOIN judged_agreement USING (run) WHERE $1 IN ('', corpus)
		ORDER BY EXISTS (FROM judged_senses s JOIN last j ON j.word = s.use_word AND j.identifier = s.identifier
			WHERE s.run = r.run AND j.corpus IS NOT DISTINCT FROM r.corpus) DESC, position DESC`, corpus)
}

// corpusOfAnnotators returns the corpus of the named run. Without a name it returns the one that some people have judged,
// and fails if they have judged several.
func corpusOfAnnotators(ctx context.Context, db *store.DB, run string, annotators []string) (string, error) {
	corpora, err := db.Strings(ctx,
		"SELECT DISTINCT coalesce(corpus, '') FROM judgments WHERE list_contains(?::VARCHAR[], annotator)", annotators)
	if err != nil {
		return "", err
	}
	if run != "" || len(corpora) == 0 {
		in, err := judgingOfRun(ctx, db, run)
		return in.Corpus, err
	}
	if len(corpora) > 1 {
		const format = "%s judged uses of several corpora, so nothing is removed; name a run of one of them with --run"
		return "", fmt.Errorf(format, say.Some(annotators))
	}
	return corpora[0], nil
}

// firstName returns the first value of a query for one column of text, or "" if it has no rows.
func firstName(ctx context.Context, db *store.DB, query string, args ...any) (string, error) {
	names, err := db.Strings(ctx, query, args...)
	if err != nil || len(names) == 0 {
		return "", err
	}
	return names[0], nil
}
