package store

import (
	"context"
	"fmt"
	"strings"

	"lexshift/internal/input/judgments"
)

// summariseJoinedJudgments is the step to format 3 that SQL cannot take. That format joins the judgments of a corpus's runs,
// which changes what follows from them for each. It is the one place where this package has judged results computed.
func (db *DB) summariseJoinedJudgments(ctx context.Context, corpusName string) error {
	corpus, err := db.JudgedCorpus(ctx, corpusName)
	if err != nil {
		return err
	}
	runs, err := db.RunsSharingJudgments(ctx, corpusName)
	if err != nil {
		return err
	}
	for _, name := range runs {
		run, err := db.RunForJudgments(ctx, name)
		if err != nil {
			return err
		}
		if err := db.SaveJudgedSummary(ctx, name, corpus.SummaryFor(run)); err != nil {
			return err
		}
	}
	return nil
}

// joinedJudgmentNotes says what became of the judgments of a file whose runs each had their own, once they are joined.
func (db *DB) joinedJudgmentNotes(ctx context.Context, from int) (notes []string, err error) {
	if from == 0 || from >= judgmentsJoined {
		return nil, nil
	}
	kept, err := db.CountAllJudgments(ctx)
	if err != nil || kept.Judgments == 0 {
		return nil, err
	}
	notes = append(notes, fmt.Sprintf("Judgments now belong to the corpus, and count in every run that has their uses: %s.", kept))
	var overruled JudgmentCount
	if err := db.decode(ctx, &overruled, "SELECT "+judgmentCount+" FROM _overruled"); err != nil {
		return nil, err
	}
	if overruled.Judgments > 0 {
		const format = "Where runs had different answers under one name, the latest import counts. " +
			"The table judgments keeps the others as corrected: %s."
		notes = append(notes, fmt.Sprintf(format, overruled))
	}
	namesakes, err := db.namesakeNotes(ctx)
	if err != nil {
		return nil, err
	}
	doubles, err := db.doubleNotes(ctx)
	return append(append(notes, namesakes...), doubles...), err
}

// filesOfName is a name of an annotator, with a list of files in words.
type filesOfName struct {
	Name  string `db:"annotator"`
	Files string `db:"files"`
}

// namesakeNotes names the files that gave different answers under one name, and may be different people's.
// The migration has given some of them to annotators of their own, and left the others to correct each other.
func (db *DB) namesakeNotes(ctx context.Context) (notes []string, err error) {
	parted, err := Select[filesOfName](ctx, db, `
		SELECT annotator, string_agg(DISTINCT renaming, ', ' ORDER BY renaming) AS files
		FROM (SELECT corpus, annotator, file || ' is now ' || own_name || '''s' AS renaming FROM _parted)
		GROUP BY corpus, annotator ORDER BY ALL`)
	if err != nil {
		return nil, err
	}
	for _, p := range parted {
		const format = "Files in different folders gave different answers under the name %s, so %s. " +
			"Import each of them again, since an answer on which they agreed was stored only once. " +
			"If they are one person's, add --annotator NAME."
		notes = append(notes, fmt.Sprintf(format, p.Name, p.Files))
	}
	correcting, err := Select[filesOfName](ctx, db, `
		SELECT annotator, array_to_string(list_sort(list_distinct(flatten(list([a.file, b.file])))), ', ') AS files
		FROM judgments a JOIN judgments b USING (word, identifier, annotator)
		WHERE a.corrected AND NOT b.corrected AND a.file <> b.file
			AND (a.corpus, a.other_identifier) IS NOT DISTINCT FROM (b.corpus, b.other_identifier)
			AND (a.sense, a.grade) IS DISTINCT FROM (b.sense, b.grade)
			AND (annotator = lower(parse_filename(b.file, true)) AND parse_filename(a.file) = parse_filename(b.file)
				OR annotator IN (SELECT annotator FROM _overruled))
		GROUP BY annotator ORDER BY annotator`)
	for _, c := range correcting {
		const format = "These files correct each other as %s's: %s. " +
			"If they are different people's, import each again with --annotator NAME."
		notes = append(notes, fmt.Sprintf(format, c.Name, c.Files))
	}
	return notes, err
}

// doubleNotes names the annotators who may be one person.
func (db *DB) doubleNotes(ctx context.Context) (notes []string, err error) {
	corpora, err := db.Strings(ctx, "SELECT DISTINCT coalesce(corpus, '') FROM judgments ORDER BY 1")
	if err != nil {
		return nil, err
	}
	var doubles []string
	for _, corpus := range corpora {
		stored, err := db.Judgments(ctx, corpus)
		if err != nil {
			return nil, err
		}
		for _, pair := range judgments.Doubles(Entries(stored)) {
			doubles = append(doubles, fmt.Sprintf("%q and %q", pair[0], pair[1]))
		}
	}
	if doubles == nil {
		return nil, nil
	}
	const format = "These annotators count as two, and may be one person: %s. " +
		"To join them, import the later file again with --annotator and the person's name; " +
		"or remove one with lexshift annotate DB remove NAME."
	return []string{fmt.Sprintf(format, strings.Join(doubles, "; "))}, nil
}
