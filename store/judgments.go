package store

import (
	"context"
	"fmt"

	"lexshift/internal/analysis/judged"
	"lexshift/internal/input/judgments"
	"lexshift/internal/say"
)

// Judgment is a judgment with the file that it was read from.
type Judgment struct {
	judged.Judgment
	File string
}

// Entries returns stored judgments in the form in which files are checked against them.
func Entries(stored []Judgment) (entries []judgments.Entry) {
	for _, j := range stored {
		entries = append(entries, judgments.Entry{Judgment: j.Judgment, File: j.File})
	}
	return entries
}

// Judging names where judgments are kept, and the run that they are drawn or imported for.
type Judging struct {
	Corpus string // "" for vectors without text
	Run    string // "" if the corpus has none
}

// JudgingOf returns where the judgments that bear on a run are kept.
func (db *DB) JudgingOf(ctx context.Context, run string) (Judging, error) {
	in := Judging{Run: run}
	err := db.row(ctx, "SELECT coalesce(corpus, '') FROM runs WHERE run = ?", run).Scan(&in.Corpus)
	return in, err
}

// inCorpus is the condition that keeps the judgments or judged uses of the corpus $1, or for the empty name those of none.
const inCorpus = "coalesce(corpus, '') = $1"

// JudgedCorpus returns a corpus's judged uses, and the judgments of them that count.
func (db *DB) JudgedCorpus(ctx context.Context, corpus string) (*judged.Corpus, error) {
	uses, err := db.JudgedUses(ctx, corpus)
	if err != nil {
		return nil, err
	}
	stored, err := db.Judgments(ctx, corpus)
	if err != nil {
		return nil, err
	}
	all := &judged.Corpus{Uses: uses}
	for _, j := range stored {
		all.Judgments = append(all.Judgments, j.Judgment)
	}
	return all, nil
}

// Judgments returns those of a corpus that no later import has corrected.
func (db *DB) Judgments(ctx context.Context, corpus string) ([]Judgment, error) {
	return db.judgmentsWhere(ctx, corpus, "NOT corrected")
}

// CorrectedJudgments returns those of a corpus that a later import has corrected.
func (db *DB) CorrectedJudgments(ctx context.Context, corpus string) ([]Judgment, error) {
	return db.judgmentsWhere(ctx, corpus, "corrected")
}

func (db *DB) judgmentsWhere(ctx context.Context, corpus, condition string) (found []Judgment, err error) {
	err = db.decode(ctx, &found, `
		SELECT coalesce(list({
			'Word': word, 'Use': identifier, 'Other': other_identifier, 'Annotator': annotator,
			'Sense': sense, 'Grade': grade, 'File': file
		} ORDER BY rowid), [])
		FROM judgments WHERE `+condition+" AND "+inCorpus, corpus)
	return found, err
}

// JudgmentCount counts some judgments that have not been corrected, and names who made them.
type JudgmentCount struct {
	Judgments  int
	Annotators []string
}

// String returns words such as "50 judgments by ana, ben".
func (c JudgmentCount) String() string {
	return say.Count(c.Judgments, "judgment") + " by " + say.Some(c.Annotators)
}

// WouldLoseJudgments is the error for a removal that would take people's judgments with it, and was not forced.
type WouldLoseJudgments struct{ JudgmentCount }

func (w WouldLoseJudgments) Error() string {
	return fmt.Sprintf("that would remove %s, so nothing is removed; add --force if they are to go", w.JudgmentCount)
}

// CountJudgments counts the judgments of a corpus.
func (db *DB) CountJudgments(ctx context.Context, corpus string) (JudgmentCount, error) {
	return db.countJudgments(ctx, inCorpus, corpus)
}

// CountAllJudgments counts the judgments of every corpus together.
func (db *DB) CountAllJudgments(ctx context.Context) (JudgmentCount, error) {
	return db.countJudgments(ctx, "true")
}

// judgmentCount is SQL for the JudgmentCount of some rows.
const judgmentCount = "{'Judgments': count(*), 'Annotators': list(DISTINCT annotator ORDER BY annotator)}"

func (db *DB) countJudgments(ctx context.Context, condition string, args ...any) (count JudgmentCount, err error) {
	err = db.decode(ctx, &count, "SELECT "+judgmentCount+" FROM judgments WHERE NOT corrected AND "+condition, args...)
	return count, err
}

// AllAnnotators returns, in order, who has judged a use of a corpus, also those whose judgments were all corrected or taken back.
func (db *DB) AllAnnotators(ctx context.Context, corpus string) ([]string, error) {
	return db.Strings(ctx, "SELECT DISTINCT annotator FROM judgments WHERE "+inCorpus+" ORDER BY annotator", corpus)
}

// byAnnotators is the condition that keeps the judgments of the corpus $1 by any of the people in the list $2.
const byAnnotators = inCorpus + " AND list_contains($2::VARCHAR[], annotator)"

// CountJudgmentsBy counts the judgments that some people made of a corpus's uses.
func (db *DB) CountJudgmentsBy(ctx context.Context, corpus string, annotators []string) (JudgmentCount, error) {
	return db.countJudgments(ctx, byAnnotators, corpus, annotators)
}

// RemoveJudgmentsBy removes all that some people said of a corpus's uses, corrected or not.
// The caller must bring the summaries of the corpus's runs up to date in the same Transaction.
func (db *DB) RemoveJudgmentsBy(ctx context.Context, corpus string, annotators []string) error {
	return db.exec(ctx, "DELETE FROM judgments WHERE "+byAnnotators, corpus, annotators)
}

// WithdrawJudgments marks as corrected the senses that a person gave some uses of a word, and counts them.
// The caller must bring the summaries of the corpus's runs up to date in the same Transaction.
func (db *DB) WithdrawJudgments(ctx context.Context, corpus, word, annotator string, identifiers []string) (withdrawn int, err error) {
	err = db.row(ctx, `UPDATE judgments SET corrected = true WHERE `+inCorpus+` AND word = $2 AND annotator = $3
		AND list_contains($4::VARCHAR[], identifier) AND other_identifier IS NULL AND NOT corrected`,
		corpus, word, annotator, append([]string{}, identifiers...)).Scan(&withdrawn)
	return withdrawn, err
}

// adoptJudgments gives a corpus the judgments that bore on a run while that had no text. Other such runs keep theirs.
func (db *DB) adoptJudgments(ctx context.Context, run, corpus string) error {
	const ofRun = "corpus IS NULL AND (word, identifier) IN (SELECT (use_word, identifier) FROM judged_senses WHERE run = $2)"
	return db.execEach(ctx, []string{
		`INSERT INTO judged_uses SELECT * REPLACE ($1::VARCHAR AS corpus) FROM judged_uses
			ANTI JOIN (FROM judged_uses WHERE corpus = $1) USING (word, identifier) WHERE ` + ofRun,
		`INSERT INTO judgments SELECT * REPLACE ($1::VARCHAR AS corpus) FROM judgments
			ANTI JOIN (FROM judgments WHERE corpus = $1) USING (word, identifier, annotator) WHERE ` + ofRun,
	}, corpus, run)
}
