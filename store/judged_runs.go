package store

import (
	"cmp"
	"context"
	"crypto/sha256"
	"maps"
	"slices"

	"lexshift/internal/analysis/judged"
	"lexshift/internal/input/wordlist"
	"lexshift/internal/say"
)

// This file works out what a corpus's judgments mean for each of its runs.

// SlicingOf returns a run's periods with their years, and the field that it is grouped by.
func (db *DB) SlicingOf(ctx context.Context, run string) (slicing judged.Slicing, err error) {
	err = db.decode(ctx, &slicing, `SELECT {'By': (SELECT params ->> 'by' FROM runs WHERE run = $1),
			'Periods': list({'Name': period, 'First': first_year, 'Last': last_year} ORDER BY position)}
		FROM (SELECT period, position, min(year) AS first_year, max(year) AS last_year
			FROM periods LEFT JOIN period_documents USING (run, period) WHERE run = $1 GROUP BY ALL)`, run)
	return slicing, err
}

// JudgedUsesIn returns the judged uses of a run's corpus that lie in one of its periods, with the period, document and position
// that they have there. A drawn use lies where its document does.
func (db *DB) JudgedUsesIn(ctx context.Context, run string) (placed []JudgedUse, err error) {
	in, err := db.JudgingOf(ctx, run)
	if err != nil {
		return nil, err
	}
	all, err := db.JudgedUses(ctx, in.Corpus)
	if err != nil || len(all) == 0 {
		return nil, err
	}
	places, err := db.drawnPlaces(ctx, in)
	if err != nil {
		return nil, err
	}
	slicing, err := db.SlicingOf(ctx, run)
	if err != nil {
		return nil, err
	}
	for _, u := range all {
		if u.Document == 0 {
			u.Period = slicing.Place(u.Foreign())
		} else {
			at := places[u.ID]
			u.Period, u.Document, u.Position = at.period, at.document, at.position
		}
		if u.Period != "" {
			placed = append(placed, u)
		}
	}
	return placed, nil
}

type placeInRun struct {
	period   string
	document int64
	position int
}

// drawnPlaces returns, by identifier, where a run has the uses that were drawn from its corpus. If a use's file has been edited
// since, or before, the run has another version of its document. That is one of the same name or year with the use's
// sentence, where one of the two has left the corpus.
func (db *DB) drawnPlaces(ctx context.Context, in Judging) (map[string]placeInRun, error) {
	places := map[string]placeInRun{}
	var identifier string
	var at placeInRun
	read := func(query string) error {
		return db.each(ctx, query, []any{in.Corpus, in.Run}, []any{&identifier, &at.period, &at.document, &at.position}, func() error {
			places[identifier] = at
			return nil
		})
	}
	err := read(`SELECT identifier, d.period, doc_id, coalesce(position, 0) FROM judged_uses JOIN period_documents d USING (doc_id) WHERE ` + inCorpus + ` AND d.run = $2`)
	if err != nil {
		return nil, err
	}
	const versions = `WITH elsewhere AS (
			SELECT identifier, doc_id AS drawn_from, position AS drawn_at, sentence AS text, source, year, doc_id NOT IN (SELECT doc_id FROM documents) AS is_gone FROM judged_uses
			WHERE ` + inCorpus + ` AND sentence IS NOT NULL AND doc_id NOT IN (SELECT doc_id FROM period_documents WHERE run = $2)
		), own AS (
			SELECT doc_id, period, source, year, doc_id NOT IN (SELECT doc_id FROM documents) AS is_gone FROM period_documents WHERE run = $2
		) `
	var worthSearching bool // which takes a pass over the text
	err = db.row(ctx, versions+"SELECT EXISTS (FROM elsewhere WHERE is_gone OR EXISTS (FROM own WHERE is_gone))", in.Corpus, in.Run).Scan(&worthSearching)
	if err != nil || !worthSearching {
		return places, err
	}
	return places, read(versions + `SELECT identifier, period, doc_id, position FROM elsewhere u JOIN _all_sentences USING (text) JOIN own d USING (doc_id)
		WHERE (u.is_gone OR d.is_gone) AND (parse_filename(u.source) = parse_filename(d.source) OR u.year = d.year)
		QUALIFY row_number() OVER (PARTITION BY identifier ORDER BY u.source <> d.source, abs(position - drawn_at), doc_id) = 1`)
}

// summariseCorpus brings every run of a corpus up to date with its judgments, and removes the results against the earlier ones.
func (db *DB) summariseCorpus(ctx context.Context, corpus string) error {
	const outdated = "FROM evaluations WHERE run IN (SELECT run FROM runs WHERE " + inCorpus + ") AND starts_with(list, $2)"
	runs, err := db.Strings(ctx, "SELECT DISTINCT run "+outdated+" ORDER BY run", corpus, judgedList)
	if err != nil {
		return err
	}
	say.IfAny(db.file.Reporter(), "The results of %s against the earlier judgments are removed; lexshift eval makes them again: %s.", "run", runs)
	if err := db.exec(ctx, "DELETE "+outdated, corpus, judgedList); err != nil {
		return err
	}
	if err := db.exec(ctx, "DELETE FROM gold WHERE starts_with(list, ?) AND list NOT IN (SELECT list FROM evaluations)", judgedList); err != nil {
		return err
	}
	return db.summariseRuns(ctx, corpus)
}

// summariseRuns computes the senses, shares, changes and agreement that a corpus's judgments give some of its runs, or all.
func (db *DB) summariseRuns(ctx context.Context, corpus string, runs ...string) error {
	judgments, err := db.Judgments(ctx, corpus)
	if err != nil {
		return err
	}
	if runs == nil {
		if runs, err = db.Strings(ctx, "SELECT run FROM runs WHERE "+inCorpus, corpus); err != nil {
			return err
		}
	}
	summaries := map[[sha256.Size]byte]judged.Summary{} // the runs of a grid share one, and to cluster a graph takes time
	for _, run := range runs {
		if err := db.clear(ctx, run, "judged_senses", "judged_shares", "judged_changes", "judged_agreement"); err != nil {
			return err
		}
		if len(judgments) == 0 {
			continue
		}
		inRun, err := db.judgmentsIn(ctx, run, judgments)
		if err != nil {
			return err
		}
		key := sha256.Sum256([]byte(jsonText(inRun)))
		if _, done := summaries[key]; !done {
			summaries[key] = judged.Summarise(inRun.Uses, inRun.Judgments, inRun.Periods, inRun.Pairs)
		}
		if err := db.saveSummary(run, summaries[key], inRun.placed); err != nil {
			return err
		}
	}
	return nil
}

// runJudgments is what a run's summary is made of, with every word as the run spells it.
type runJudgments struct {
	Uses      []judged.Use
	Judgments []judged.Judgment
	Periods   []string
	Pairs     [][2]string
	placed    map[[2]string]JudgedUse // by that word and the identifier
}

// judgmentsIn returns those of some judgments whose uses lie in a run.
func (db *DB) judgmentsIn(ctx context.Context, run string, judgments []Judgment) (r runJudgments, err error) {
	placed, err := db.JudgedUsesIn(ctx, run)
	if err != nil {
		return r, err
	}
	spelt := map[string]string{}
	for _, u := range placed {
		spelt[u.Word] = ""
	}
	words := slices.Sorted(maps.Keys(spelt))
	forms, err := db.FindWords(ctx, run, words)
	if err != nil {
		return r, err
	}
	for i, word := range words {
		spelt[word] = cmp.Or(forms[i], word)
	}
	r.placed = map[[2]string]JudgedUse{}
	for _, u := range placed {
		use := u.Use
		use.Word = spelt[u.Word]
		r.Uses, r.placed[[2]string{use.Word, u.ID}] = append(r.Uses, use), u
	}
	for _, j := range judgments {
		j.Word = spelt[j.Word]
		_, hasFirst := r.placed[[2]string{j.Word, j.Use}]
		_, hasSecond := r.placed[[2]string{j.Word, cmp.Or(j.Other, j.Use)}]
		if hasFirst && hasSecond {
			r.Judgments = append(r.Judgments, j.Judgment)
		}
	}
	if r.Periods, err = db.PeriodNames(ctx, run); err != nil {
		return r, err
	}
	err = db.decode(ctx, &r.Pairs, "SELECT list([period_a, period_b] ORDER BY position) FROM period_pairs WHERE run = ?", run)
	return r, err
}

func (db *DB) saveSummary(run string, summary judged.Summary, placed map[[2]string]JudgedUse) error {
	agreement := func(w *rowWriter, word any, basis string, a judged.Agreement) {
		w.add(run, word, basis, int32(a.Annotators), int32(a.Judgments), int32(a.Shared), Finite(a.Alpha))
	}
	return inOrder(
		func() error {
			return appendAll(db, "judged_senses", summary.Words, func(w *rowWriter, _ int, word judged.Word) {
				for _, id := range slices.Sorted(maps.Keys(word.Senses)) {
					u, senses := placed[[2]string{word.Word, id}], judged.Parts(word.Senses[id])
					if senses == nil {
						senses = []string{""}
					}
					for _, sense := range senses {
						w.add(run, word.Word, word.Basis, id, orNull(sense), u.Period, orNull(u.Document), u.Word)
					}
				}
			})
		},
		func() error {
			return appendAll(db, "judged_shares", summary.Words, func(w *rowWriter, _ int, word judged.Word) {
				for i, s := range word.Shares {
					w.add(run, word.Word, word.Basis, s.Sense, s.Period, s.Uses, int32(s.Of), s.Share, s.Low, s.High, int32(i+1))
				}
			})
		},
		func() error {
			return appendAll(db, "judged_changes", summary.Words, func(w *rowWriter, _ int, word judged.Word) {
				for _, c := range word.Changes {
					w.add(run, word.Word, word.Basis, c.A, c.B, int32(c.UsesA), int32(c.UsesB), c.Graded, c.Changed(), c.Gained, c.Lost, c.Moved != nil, orNull(c.Note()))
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

// judgedList begins the name of a gold list that is made of judgments. A run's name follows.
const judgedList = "judgments of "

// JudgedLists returns the gold list that follows from the judgments for each pair of a run's periods. It is named after the oldest
// run that gets the same labels there, so that such runs are judged against one list. Where a word was judged both ways, its named senses count.
func (db *DB) JudgedLists(ctx context.Context, run string) (lists []wordlist.Gold, err error) {
	err = db.decode(ctx, &lists, `SELECT coalesce(list({'Name': $2 || oldest || $3 || period_a || '_' || period_b || ')', 'Labels': labels} ORDER BY period_a, period_b), []) FROM (
		SELECT *, arg_min(run, position) OVER (PARTITION BY corpus, period_a, period_b, labels) AS oldest FROM (
			SELECT run, period_a, period_b, list({'Word': word, 'Graded': graded, 'Changed': changed} ORDER BY word) AS labels
			FROM (FROM judged_changes QUALIFY row_number() OVER (PARTITION BY run, word, period_a, period_b ORDER BY basis DESC) = 1) GROUP BY ALL)
		JOIN runs USING (run)) WHERE run = $1`, run, judgedList, wordlist.GroupingMark)
	return lists, err
}
