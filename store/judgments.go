package store

import (
	"context"
	"fmt"
	"maps"
	"slices"

	"lexshift/internal/analysis/judged"
	"lexshift/internal/input/wordlist"
	"lexshift/internal/say"
)

// JudgedUse is a use that is put before people, with the passage that they read.
type JudgedUse struct {
	judged.Use
	Year       *int32
	Source     string
	Text       string
	Start, End int   // the word's place in Text, in characters
	Document   int64 // 0 if it is not from the corpus
}

// Judgment is a judgment with the file that it was read from.
type Judgment struct {
	judged.Judgment
	File string
}

// JudgedUses returns the uses that a run's judgments may be about: its own, and those drawn for other runs from documents that it has too.
func (db *DB) JudgedUses(ctx context.Context, run string) (uses []JudgedUse, err error) {
	err = db.decode(ctx, &uses, `SELECT coalesce(list({'Word': word, 'ID': identifier, 'Period': period, 'Unit': unit, 'Year': year, 'Source': source,
			'Text': text, 'Start': char_start, 'End': char_end, 'Document': doc_id} ORDER BY word, identifier), []) FROM (
		SELECT u.* REPLACE (if(u.run = $1, u.period, d.period) AS period)
		FROM judged_uses u LEFT JOIN (FROM period_documents WHERE run = $1) d USING (doc_id) WHERE u.run = $1 OR d.run IS NOT NULL
		QUALIFY row_number() OVER (PARTITION BY word, identifier ORDER BY u.run <> $1, u.run) = 1)`, run)
	return uses, err
}

// SaveJudgedUses adds uses to a run, in one transaction. Those that it has already stay as they are.
func (db *DB) SaveJudgedUses(ctx context.Context, run string, uses []JudgedUse) error {
	return db.transaction(ctx, func() error { return db.addJudgedUses(ctx, run, uses) })
}

func (db *DB) addJudgedUses(ctx context.Context, run string, uses []JudgedUse) error {
	return inOrder(
		func() error {
			return db.exec(ctx, "CREATE OR REPLACE TEMP TABLE _uses_given AS FROM judged_uses LIMIT 0")
		},
		func() error {
			return appendAll(db, "_uses_given", uses, func(w *rowWriter, _ int, u JudgedUse) {
				w.add(run, u.Word, u.ID, u.Period, Pointed(u.Year), orNull(u.Source), u.Unit, u.Text, int32(u.Start), int32(u.End), orNull(u.Document))
			})
		},
		func() error {
			return db.exec(ctx, "INSERT INTO judged_uses SELECT DISTINCT ON (word, identifier) * FROM _uses_given ANTI JOIN judged_uses USING (run, word, identifier) ORDER BY word, identifier")
		},
	)
}

// Imported counts the judgments of an import by what became of them.
type Imported struct {
	Added, Unchanged int
	Corrected        map[string]int // by annotator
}

// ImportJudgments stores judgments and the uses that they are about, and all that follows from the run's judgments, in one
// transaction. What a person said before of the same use or pair is kept, and marked as corrected.
func (db *DB) ImportJudgments(ctx context.Context, run string, uses []JudgedUse, given []Judgment) (done Imported, err error) {
	err = db.transaction(ctx, func() error {
		return inOrder(
			func() error { return db.addJudgedUses(ctx, run, uses) },
			func() (err error) { done, err = db.mergeJudgments(ctx, run, given); return err },
			func() error {
				if done.Unchanged == len(given) {
					return nil
				}
				return db.summariseJudgments(ctx, run)
			},
		)
	})
	return done, err
}

// mergeJudgments compares all that a person says of an item with all that they said before, since some judge a pair twice.
func (db *DB) mergeJudgments(ctx context.Context, run string, given []Judgment) (done Imported, err error) {
	const item = "word, annotator, identifier, coalesce(other_identifier, '') AS other"
	const said = "SELECT " + item + ", list_sort(list((sense, grade, comment))) AS said, count(*) AS judgments FROM %s WHERE run = $1 AND NOT corrected GROUP BY ALL"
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
				w.add(run, j.Word, j.Use, orNull(j.Other), j.Annotator, orNull(j.Sense), grade, orNull(j.Comment), j.File, imported, false)
			})
		},
		func() error {
			return db.exec(ctx, `CREATE OR REPLACE TEMP TABLE _fates AS SELECT word, annotator, identifier, other, fresh.judgments,
					CASE WHEN stored.said IS NULL THEN 'added' WHEN stored.said IS NOT DISTINCT FROM fresh.said THEN 'unchanged' ELSE 'corrected' END AS fate
				FROM (`+fmt.Sprintf(said, "_judgments")+`) fresh LEFT JOIN (`+fmt.Sprintf(said, "judgments")+`) stored USING (word, annotator, identifier, other)`, run)
		},
		func() error {
			return db.exec(ctx, "UPDATE judgments SET corrected = true WHERE run = ? AND "+fmt.Sprintf(among, "= 'corrected'"), run)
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

// summariseJudgments computes the run's senses, shares, changes and agreement again, and removes the results against the old ones.
func (db *DB) summariseJudgments(ctx context.Context, run string) error {
	var uses []judged.Use
	var judgments []judged.Judgment
	var periods []string
	var pairs [][2]string
	return inOrder(
		func() error {
			return db.decode(ctx, &uses, "SELECT list({'Word': word, 'ID': identifier, 'Period': period, 'Unit': unit}) FROM judged_uses WHERE run = ?", run)
		},
		func() error {
			return db.decode(ctx, &judgments, `SELECT list({'Word': word, 'Use': identifier, 'Other': other_identifier, 'Annotator': annotator, 'Sense': sense, 'Grade': grade})
				FROM judgments WHERE run = ? AND NOT corrected`, run)
		},
		func() (err error) { periods, err = db.PeriodNames(ctx, run); return err },
		func() error {
			return db.decode(ctx, &pairs, "SELECT list([period_a, period_b] ORDER BY position) FROM period_pairs WHERE run = ?", run)
		},
		func() error { return db.saveSummary(ctx, run, judged.Summarise(uses, judgments, periods, pairs)) },
		func() error {
			runs, err := db.Strings(ctx, "SELECT DISTINCT run FROM evaluations WHERE starts_with(list, ?) ORDER BY run", judgedList+run+wordlist.GroupingMark)
			say.IfAny(db.file.Reporter(), "The results of %s against the earlier judgments are removed; lexshift eval makes them again: %s.", "run", runs)
			return err
		},
		func() error {
			return db.execEach(ctx, []string{"DELETE FROM evaluations WHERE starts_with(list, ?)", "DELETE FROM gold WHERE starts_with(list, ?)"}, judgedList+run+wordlist.GroupingMark)
		},
	)
}

func (db *DB) saveSummary(ctx context.Context, run string, summary judged.Summary) error {
	agreement := func(w *rowWriter, word any, basis string, a judged.Agreement) {
		w.add(run, word, basis, int32(a.Annotators), int32(a.Judgments), int32(a.Shared), Finite(a.Alpha))
	}
	return inOrder(
		func() error {
			return db.clear(ctx, run, "judged_senses", "judged_shares", "judged_changes", "judged_agreement")
		},
		func() error {
			return appendAll(db, "judged_senses", summary.Words, func(w *rowWriter, _ int, word judged.Word) {
				for _, id := range slices.Sorted(maps.Keys(word.Senses)) {
					w.add(run, word.Word, word.Basis, id, orNull(word.Senses[id]))
				}
			})
		},
		func() error {
			return appendAll(db, "judged_shares", summary.Words, func(w *rowWriter, _ int, word judged.Word) {
				for i, s := range word.Shares {
					w.add(run, word.Word, word.Basis, s.Sense, s.Period, int32(s.Uses), int32(s.Of), s.Share, s.Low, s.High, int32(i+1))
				}
			})
		},
		func() error {
			return appendAll(db, "judged_changes", summary.Words, func(w *rowWriter, _ int, word judged.Word) {
				for _, c := range word.Changes {
					w.add(run, word.Word, word.Basis, c.A, c.B, int32(c.UsesA), int32(c.UsesB), c.Graded, len(c.Gained)+len(c.Lost) > 0, c.Gained, c.Lost)
				}
			})
		},
		func() error {
			return db.appendTo("judged_agreement", func(w *rowWriter) error {
				for _, basis := range slices.Sorted(maps.Keys(summary.Overall)) {
					agreement(w, nil, basis, summary.Overall[basis])
				}
				for _, word := range summary.Words {
					agreement(w, word.Word, word.Basis, word.Agreement)
				}
				return nil
			})
		},
	)
}

// judgedList begins the name of a gold list that is made of a run's judgments. The run's name follows.
const judgedList = "judgments of "

// JudgedLists returns the gold lists that follow from the judgments stored with any run of the same corpus, one for each run and
// each pair of periods that this run has too. Where a word was judged both ways, its named senses count.
func (db *DB) JudgedLists(ctx context.Context, run string) (lists []wordlist.Gold, err error) {
	err = db.decode(ctx, &lists, `SELECT coalesce(list(own ORDER BY own.Name), []) FROM (
		SELECT {'Name': $2 || run || $3 || period_a || '_' || period_b || ')', 'Labels': list({'Word': word, 'Graded': graded, 'Changed': changed} ORDER BY word)} AS own
		FROM (FROM judged_changes QUALIFY row_number() OVER (PARTITION BY run, word, period_a, period_b ORDER BY basis DESC) = 1) JOIN runs USING (run)
		SEMI JOIN (FROM period_pairs WHERE run = $1) USING (period_a, period_b)
		WHERE run = $1 OR corpus = (SELECT corpus FROM runs WHERE run = $1) GROUP BY run, period_a, period_b)`, run, judgedList, wordlist.GroupingMark)
	return lists, err
}
