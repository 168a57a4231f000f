package store

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"lexshift/internal/analysis/judged"
	"lexshift/internal/input/judgments"
	"lexshift/internal/say"
)

// JudgedUse is a use that is put before people, with the passage that they read. It belongs to a corpus.
// Its Period is that of the run for which it was first drawn or imported, if it lay in one.
type JudgedUse struct {
	judged.Use
	OtherIDs   []string // further identifiers that it was handed out under
	Year       *int32
	Text       string
	Start, End int    // the word's place in Text, in characters
	Grouping   string // that a file of uses gave it
	Placements []judged.Placement

	// The rest is known of a use that was drawn from the corpus.
	Source   string
	Document int64
	Position int    // of its sentence in the document, from 1
	Sentence string // that sentence
	Offset   int    // the characters of the sentence before the word
}

// Foreign returns what places a use that was not drawn from the corpus.
func (u JudgedUse) Foreign() judged.Foreign {
	return judged.Foreign{Grouping: u.Grouping, Year: u.Year, Placements: u.Placements}
}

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
	corpus, err := db.Settings(ctx, run, new(struct{}))
	return Judging{corpus, run}, err
}

// inCorpus is the condition that keeps the judgments or judged uses of the corpus $1, or for the empty name those of none.
const inCorpus = "coalesce(corpus, '') = $1"

// JudgedUses returns the uses that a corpus's judgments may be about.
func (db *DB) JudgedUses(ctx context.Context, corpus string) (uses []JudgedUse, err error) {
	err = db.decode(ctx, &uses, `SELECT coalesce(list({'Word': word, 'ID': identifier, 'OtherIDs': other_identifiers, 'Period': period, 'Unit': unit, 'Year': year,
			'Text': text, 'Start': char_start, 'End': char_end, 'Grouping': "grouping", 'Placements': placements,
			'Source': source, 'Document': doc_id, 'Position': position, 'Sentence': sentence, 'Offset': sentence_offset} ORDER BY word, identifier), [])
		FROM judged_uses WHERE `+inCorpus, corpus)
	return uses, err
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
	err = db.decode(ctx, &found, `SELECT coalesce(list({'Word': word, 'Use': identifier, 'Other': other_identifier, 'Annotator': annotator,
			'Sense': sense, 'Grade': grade, 'File': file} ORDER BY rowid), [])
		FROM judgments WHERE `+condition+" AND "+inCorpus, corpus)
	return found, err
}

// SaveJudgedUses adds uses to a corpus, in one transaction. Those that it has already stay as they are.
func (db *DB) SaveJudgedUses(ctx context.Context, in Judging, uses []JudgedUse) error {
	return db.transaction(ctx, func() error { return db.addJudgedUses(ctx, in, uses) })
}

func (db *DB) addJudgedUses(ctx context.Context, in Judging, uses []JudgedUse) error {
	if err := db.exec(ctx, "CREATE OR REPLACE TEMP TABLE _uses_given AS SELECT * REPLACE (placements::VARCHAR AS placements) FROM judged_uses LIMIT 0"); err != nil {
		return err
	}
	err := appendAll(db, "_uses_given", uses, func(w *rowWriter, _ int, u JudgedUse) {
		var offset, placements any
		if u.Sentence != "" {
			offset = int32(u.Offset)
		}
		if u.Placements != nil {
			placements = jsonText(u.Placements)
		}
		w.add(orNull(in.Run), u.Word, u.ID, orNull(u.Period), Pointed(u.Year), orNull(u.Source), u.Unit, u.Text, int32(u.Start), int32(u.End), orNull(u.Document),
			orNull(in.Corpus), orNull(u.Grouping), orNull(int32(u.Position)), orNull(u.Sentence), offset, []string{}, placements)
	})
	if err != nil {
		return err
	}
	return db.exec(ctx, `INSERT INTO judged_uses SELECT DISTINCT ON (word, identifier) * FROM _uses_given
		ANTI JOIN (FROM judged_uses WHERE `+inCorpus+`) USING (word, identifier) ORDER BY word, identifier`, in.Corpus)
}

// addPlacements gives the corpus's uses the further placements that addJudgedUses was given for them, and counts those uses.
func (db *DB) addPlacements(ctx context.Context, corpus string) (placed int, err error) {
	err = db.row(ctx, `UPDATE judged_uses u SET placements = given.placements, period = coalesce(u.period, given.period)
		FROM (SELECT word, identifier, period, placements FROM _uses_given) given
		WHERE `+inCorpus+` AND u.word = given.word AND u.identifier = given.identifier
			AND json_array_length(given.placements) > coalesce(json_array_length(u.placements), 0)`, corpus).Scan(&placed)
	return placed, err
}

// Imported counts the judgments of an import by what became of them.
type Imported struct {
	Added, Unchanged int
	Corrected        map[string]int // by annotator
}

// Import is what annotate import stores.
type Import struct {
	Uses      []JudgedUse
	Judgments []Judgment
	// Renamed gives annotators, who were named after a file for want of better, their own names. Their answers correct any that those have.
	Renamed map[string]string
}

// ImportJudgments stores judgments and the uses that they are about, and all that follows from them for the corpus's runs, in one
// transaction. What a person said before of the same use or pair is kept, and marked as corrected.
func (db *DB) ImportJudgments(ctx context.Context, in Judging, given Import) (done Imported, err error) {
	err = db.transaction(ctx, func() (err error) {
		for from, to := range given.Renamed {
			if err := db.renameAnnotator(ctx, in.Corpus, from, to); err != nil {
				return err
			}
		}
		if err := db.addJudgedUses(ctx, in, given.Uses); err != nil {
			return err
		}
		placed, err := db.addPlacements(ctx, in.Corpus)
		if err != nil {
			return err
		}
		if done, err = db.mergeJudgments(ctx, in, given.Judgments); err != nil {
			return err
		}
		if done.Unchanged == len(given.Judgments) && placed == 0 && len(given.Renamed) == 0 {
			return nil
		}
		return db.summariseCorpus(ctx, in.Corpus)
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

// mergeJudgments compares all that a person says of an item with all that they said before, since some judge a pair twice.
func (db *DB) mergeJudgments(ctx context.Context, in Judging, given []Judgment) (done Imported, err error) {
	const item = "word, annotator, identifier, coalesce(other_identifier, '') AS other"
	const said = "SELECT " + item + ", list_sort(list((sense, grade, comment))) AS said, count(*) AS judgments FROM %s WHERE " + inCorpus + " AND NOT corrected GROUP BY ALL"
	const among = "(word, annotator, identifier, coalesce(other_identifier, '')) IN (SELECT (word, annotator, identifier, other) FROM _fates WHERE fate %s)"
	done.Corrected = map[string]int{}
	var annotator, fate string
	var count int
	imported := now()
	return done, inOrder(
		func() error { return db.exec(ctx, "CREATE OR REPLACE TEMP TABLE _judgments AS FROM judgments LIMIT 0") },
		func() error {
			return appendAll(db, "_judgments", given, func(w *rowWriter, _ int, j Judgment) {
				var grade any
				if j.Other != "" {
					j.Use, j.Other, grade = min(j.Use, j.Other), max(j.Use, j.Other), j.Grade
				}
				w.add(orNull(in.Run), j.Word, j.Use, orNull(j.Other), j.Annotator, orNull(j.Sense), grade, orNull(j.Comment), j.File, imported, false, orNull(in.Corpus))
			})
		},
		func() error {
			return db.exec(ctx, `CREATE OR REPLACE TEMP TABLE _fates AS SELECT word, annotator, identifier, other, fresh.judgments,
					CASE WHEN stored.said IS NULL THEN 'added' WHEN stored.said IS NOT DISTINCT FROM fresh.said THEN 'unchanged' ELSE 'corrected' END AS fate
				FROM (`+fmt.Sprintf(said, "_judgments")+`) fresh LEFT JOIN (`+fmt.Sprintf(said, "judgments")+`) stored USING (word, annotator, identifier, other)`, in.Corpus)
		},
		func() error {
			return db.exec(ctx, "UPDATE judgments SET corrected = true WHERE "+inCorpus+" AND "+fmt.Sprintf(among, "= 'corrected'"), in.Corpus)
		},
		func() error {
			return db.exec(ctx, "INSERT INTO judgments FROM _judgments WHERE "+fmt.Sprintf(among, "<> 'unchanged'")+" ORDER BY rowid")
		},
		func() error {
			return db.each(ctx, "SELECT annotator, fate, sum(judgments)::BIGINT FROM _fates GROUP BY ALL", nil, []any{&annotator, &fate, &count}, func() error {
				switch fate {
				case "added":
					done.Added += count
				case "unchanged":
					done.Unchanged += count
				default:
					done.Corrected[annotator] = count
				}
				return nil
			})
		},
	)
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

// RemoveAnnotators removes all that some people said of a corpus's uses, and counts it. It fails for a name that has judged nothing,
// and without force it only returns a WouldLoseJudgments.
func (db *DB) RemoveAnnotators(ctx context.Context, corpus string, names []string, force bool) (JudgmentCount, error) {
	const theirs = inCorpus + " AND list_contains($2::VARCHAR[], annotator)"
	all, err := db.CountJudgments(ctx, corpus)
	if err != nil {
		return all, err
	}
	for _, name := range names {
		if !slices.Contains(all.Annotators, name) {
			return all, fmt.Errorf("there is no annotator %q; choose from %s", name, cmp.Or(strings.Join(all.Annotators, ", "), "none, since nothing is judged"))
		}
	}
	count, err := db.countJudgments(ctx, theirs, corpus, names)
	if err != nil {
		return count, err
	}
	if !force {
		return count, WouldLoseJudgments{count}
	}
	return count, db.transaction(ctx, func() error {
		if err := db.exec(ctx, "DELETE FROM judgments WHERE "+theirs, corpus, names); err != nil {
			return err
		}
		return db.summariseCorpus(ctx, corpus)
	})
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
