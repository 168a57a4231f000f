package store

import (
	"context"
	"fmt"

	"lexshift/internal/analysis/judged"
)

// Import is what annotate import stores.
type Import struct {
	Uses      []judged.CorpusUse
	Judgments []Judgment
	// Renamed gives their own names to annotators who were stored under the name of a file.
	// Their answers correct any that are stored under the new name.
	Renamed map[string]string
}

// Imported counts the judgments of an import by what became of them.
type Imported struct {
	Added, Unchanged int
	Corrected        map[string]int // by annotator
	Placed           int            // the uses, stored before, that got a place in further periods
}

// ImportJudgments stores judgments and the uses that they are about. What a person said before of the same use or pair is kept,
// and marked as corrected. The caller must bring the summaries of the corpus's runs up to date in the same Transaction.
func (db *DB) ImportJudgments(ctx context.Context, in Judging, given Import) (done Imported, err error) {
	err = db.Transaction(ctx, func() error {
		for from, to := range given.Renamed {
			if err := db.renameAnnotator(ctx, in.Corpus, from, to); err != nil {
				return err
			}
		}
		if err := db.addJudgedUses(ctx, in, given.Uses); err != nil {
			return err
		}
		if err := db.stageJudgments(ctx, in, given.Judgments); err != nil {
			return err
		}
		if err := db.mergeJudgments(ctx, in.Corpus); err != nil {
			return err
		}
		if done, err = db.countFates(ctx); err != nil {
			return err
		}
		done.Placed, err = db.addPlacements(ctx, in.Corpus)
		return err
	})
	return done, err
}

func (db *DB) renameAnnotator(ctx context.Context, corpus, from, to string) error {
	const item = "(word, identifier, coalesce(other_identifier, ''))"
	return db.execEach(ctx, []string{
		"UPDATE judgments SET corrected = true WHERE annotator = $3 AND " + inCorpus +
			" AND " + item + " IN (SELECT " + item + " FROM judgments WHERE annotator = $2 AND NOT corrected AND " + inCorpus + ")",
		"UPDATE judgments SET annotator = $3 WHERE annotator = $2 AND " + inCorpus,
	}, corpus, from, to)
}

// stageJudgments writes judgments to the temporary table _judgments, with the uses of each pair in the order of their
// identifiers.
func (db *DB) stageJudgments(ctx context.Context, in Judging, given []Judgment) error {
	if err := db.exec(ctx, "CREATE OR REPLACE TEMP TABLE _judgments AS FROM judgments LIMIT 0"); err != nil {
		return err
	}
	imported := now()
	return appendAll(db, "_judgments", given, func(w *rowWriter, _ int, j Judgment) {
		var grade any
		if j.Basis() == judged.OfPairs {
			j.Use, j.Other = min(j.Use, j.Other), max(j.Use, j.Other)
			grade = j.Grade
		}
		w.add(orNull(in.Run), j.Word, j.Use, orNull(j.Other), j.Annotator, orNull(j.Sense), grade, orNull(j.Comment),
			j.File, imported, false, orNull(in.Corpus))
	})
}

// mergeJudgments adds those of _judgments that say something new. It compares all that a person says of a use or pair with
// all that they said before, since some judge a pair twice. The temporary table _fates records each answer as added,
// unchanged or corrected.
func (db *DB) mergeJudgments(ctx context.Context, corpus string) error {
	const answersOf = `SELECT word, annotator, identifier, coalesce(other_identifier, '') AS other,
			list_sort(list((sense, grade, comment))) AS said, count(*) AS judgments
		FROM %s WHERE ` + inCorpus + ` AND NOT corrected GROUP BY ALL`
	err := db.exec(ctx, `CREATE OR REPLACE TEMP TABLE _fates AS
		SELECT word, annotator, identifier, other, fresh.judgments, CASE
			WHEN stored.said IS NULL THEN 'added'
			WHEN stored.said IS NOT DISTINCT FROM fresh.said THEN 'unchanged'
			ELSE 'corrected' END AS fate
		FROM (`+fmt.Sprintf(answersOf, "_judgments")+`) fresh
		LEFT JOIN (`+fmt.Sprintf(answersOf, "judgments")+`) stored USING (word, annotator, identifier, other)`, corpus)
	if err != nil {
		return err
	}
	const whoseFate = `(word, annotator, identifier, coalesce(other_identifier, '')) IN (
		SELECT (word, annotator, identifier, other) FROM _fates WHERE fate %s)`
	isCorrected := inCorpus + " AND " + fmt.Sprintf(whoseFate, "= 'corrected'")
	if err := db.exec(ctx, "UPDATE judgments SET corrected = true WHERE "+isCorrected, corpus); err != nil {
		return err
	}
	return db.exec(ctx, "INSERT INTO judgments FROM _judgments WHERE "+fmt.Sprintf(whoseFate, "<> 'unchanged'")+" ORDER BY rowid")
}

// countFates counts the judgments that mergeJudgments was last given.
func (db *DB) countFates(ctx context.Context) (Imported, error) {
	type fateCount struct {
		Annotator string `db:"annotator"`
		Fate      string `db:"fate"`
		Judgments int    `db:"judgments"`
	}
	counts, err := Select[fateCount](ctx, db, "SELECT annotator, fate, sum(judgments)::BIGINT AS judgments FROM _fates GROUP BY ALL")
	done := Imported{Corrected: map[string]int{}}
	for _, count := range counts {
		switch count.Fate {
		case "added":
			done.Added += count.Judgments
		case "unchanged":
			done.Unchanged += count.Judgments
		default:
			done.Corrected[count.Annotator] = count.Judgments
		}
	}
	return done, err
}
