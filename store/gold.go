package store

import (
	"context"

	"lexshift/internal/input/wordlist"
)

// labelList is SQL that gathers rows with the columns of the table gold into the Labels of a wordlist.Gold.
const labelList = "list({'Word': word, 'Graded': graded, 'Changed': changed} ORDER BY word)"

// CorpusLists returns the labels that came with a run's corpus: one list, or one for each pair of periods, or none.
func (db *DB) CorpusLists(ctx context.Context, run string) (lists []wordlist.Gold, err error) {
	err = db.decode(ctx, &lists, `SELECT coalesce(list(own ORDER BY own.Name), []) FROM (
		SELECT {'Name': list, 'Labels': `+labelList+`} AS own
		FROM runs JOIN corpora c USING (corpus) JOIN gold g ON g.list = c.gold OR starts_with(g.list, c.gold || $2)
		WHERE run = $1 GROUP BY list)`, run, wordlist.GroupingMark)
	return lists, err
}

// CorpusLabels returns, in the order of their words, the labels that came with any corpus under the name of a list.
func (db *DB) CorpusLabels(ctx context.Context, list string) (labels []wordlist.Label, err error) {
	err = db.decode(ctx, &labels, "SELECT coalesce("+labelList+`, [])
		FROM gold WHERE list = ? AND list IN (SELECT c.gold FROM corpora c)`, list)
	return labels, err
}

// judgedList begins the name of a gold list that is made of judgments. A run's name follows.
const judgedList = "judgments of "

// JudgedLists returns a run's judged changes as a gold list for each pair of its periods. Where a word was judged both ways,
// its named senses count. A list is named after the oldest run that has the same labels, so that such runs share one list.
func (db *DB) JudgedLists(ctx context.Context, run string) (lists []wordlist.Gold, err error) {
	err = db.decode(ctx, &lists, `
		WITH counting AS (
			FROM judged_changes QUALIFY row_number() OVER (PARTITION BY run, word, period_a, period_b ORDER BY basis DESC) = 1
		), lists AS (
			SELECT run, period_a, period_b, `+labelList+` AS labels FROM counting GROUP BY ALL
		), named AS (
			SELECT *, arg_min(run, position) OVER (PARTITION BY corpus, period_a, period_b, labels) AS oldest
			FROM lists JOIN runs USING (run)
		)
		SELECT coalesce(list(
			{'Name': $2 || oldest || $3 || period_a || '_' || period_b || ')', 'Labels': labels} ORDER BY period_a, period_b), [])
		FROM named WHERE run = $1`, run, judgedList, wordlist.GroupingMark)
	return lists, err
}
