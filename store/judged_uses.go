package store

import (
	"context"

	"lexshift/internal/analysis/judged"
)

// JudgedUses returns the uses that a corpus's judgments may be about.
func (db *DB) JudgedUses(ctx context.Context, corpus string) (uses []judged.CorpusUse, err error) {
	err = db.decode(ctx, &uses, `
		SELECT coalesce(list({
			'Word': word, 'ID': identifier, 'OtherIDs': other_identifiers, 'Period': period, 'Unit': unit, 'Year': year,
			'Text': text, 'Start': char_start, 'End': char_end, 'Grouping': "grouping", 'Placements': placements,
			'Source': source, 'Document': doc_id, 'Position': position, 'Sentence': sentence, 'Offset': sentence_offset,
			'IsPicked': picked
		} ORDER BY word, identifier), [])
		FROM judged_uses WHERE `+inCorpus, corpus)
	return uses, err
}

// SaveJudgedUses adds uses to a corpus, in one transaction. Those that it has already stay as they are.
func (db *DB) SaveJudgedUses(ctx context.Context, in Judging, uses []judged.CorpusUse) error {
	return db.Transaction(ctx, func() error { return db.addJudgedUses(ctx, in, uses) })
}

// addJudgedUses adds the uses that the corpus lacks, and leaves all the given ones in the temporary table _uses_given.
// A use that someone had picked counts as drawn by lot once it is.
func (db *DB) addJudgedUses(ctx context.Context, in Judging, uses []judged.CorpusUse) error {
	err := db.exec(ctx, `CREATE OR REPLACE TEMP TABLE _uses_given AS
		SELECT * REPLACE (placements::VARCHAR AS placements) FROM judged_uses LIMIT 0`)
	if err != nil {
		return err
	}
	err = appendAll(db, "_uses_given", uses, func(w *rowWriter, _ int, u judged.CorpusUse) {
		var offset, placements any
		if u.Sentence != "" {
			offset = int32(u.Offset)
		}
		if u.Placements != nil {
			placements = jsonText(u.Placements)
		}
		w.add(orNull(in.Run), u.Word, u.ID, orNull(u.Period), pointed(u.Year), orNull(u.Source), u.Unit,
			u.Text, int32(u.Start), int32(u.End), orNull(u.Document), orNull(in.Corpus), orNull(u.Grouping),
			orNull(int32(u.Position)), orNull(u.Sentence), offset, []string{}, placements, u.IsPicked)
	})
	if err != nil {
		return err
	}
	return db.execEach(ctx, []string{
		`UPDATE judged_uses u SET picked = false, run = given.run, period = given.period
			FROM (SELECT word, identifier, run, period FROM _uses_given WHERE NOT picked) given
			WHERE u.picked AND ` + inCorpus + ` AND u.word = given.word AND u.identifier = given.identifier`,
		`INSERT INTO judged_uses SELECT DISTINCT ON (word, identifier) * FROM _uses_given
			ANTI JOIN (FROM judged_uses WHERE ` + inCorpus + `) USING (word, identifier) ORDER BY word, identifier`,
	}, in.Corpus)
}

// addPlacements gives the corpus's uses the further placements that they have in _uses_given, and counts those uses.
func (db *DB) addPlacements(ctx context.Context, corpus string) (placed int, err error) {
	err = db.row(ctx, `UPDATE judged_uses u SET placements = given.placements, period = coalesce(u.period, given.period)
		FROM (SELECT word, identifier, period, placements FROM _uses_given) given
		WHERE `+inCorpus+` AND u.word = given.word AND u.identifier = given.identifier
			AND json_array_length(given.placements) > coalesce(json_array_length(u.placements), 0)`, corpus).Scan(&placed)
	return placed, err
}
