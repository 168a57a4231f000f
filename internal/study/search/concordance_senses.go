package search

import (
	"cmp"
	"context"
	"errors"
	"maps"
	"slices"
	"strings"

	"lexshift/internal/input/query"
	"lexshift/internal/input/tokenise"
	"lexshift/internal/say"
	"lexshift/store"
)

// JudgedSense begins the name of a sense that people gave, where it stands among those that a model found.
const JudgedSense = "judged: "

// SenseNames returns the senses by which the uses of a typed word can be chosen: a model's, and those that people judged.
func SenseNames(ctx context.Context, db *store.DB, run, model, typed string) ([]string, error) {
	hasSenses, err := db.Strings(ctx, "(SELECT run FROM usages WHERE run = $1 UNION ALL SELECT run FROM judged_senses WHERE run = $1) LIMIT 1", run)
	if err != nil || hasSenses == nil {
		return nil, err
	}
	words, err := db.FindWords(ctx, run, []string{typed})
	if err != nil {
		return nil, err
	}
	return db.Strings(ctx, `
		SELECT name FROM (
			SELECT DISTINCT sense, sense::VARCHAR AS name FROM usages WHERE run = $1 AND model = $2 AND word = $3
			UNION SELECT NULL, $4 || sense FROM judged_senses WHERE run = $1 AND word = $3)
		WHERE name IS NOT NULL ORDER BY sense, name`, run, model, words[0], JudgedSense)
}

// sampledUse is a use that a model or people gave a sense. It brings its own passage, and may have no place in the corpus.
type sampledUse struct {
	Line
	tokens []string
	span   query.Span
}

// usesOfSense is SQL for the sampledUse of the run $1, the model $2, the word $3 and the sense $4.
const usesOfSense = `
	WITH u AS (
		SELECT period, doc_id, position, text, char_start, char_end, centrality AS typicality, number, NULL AS year, NULL AS source
		FROM usages WHERE run = $1 AND model = $2 AND word = $3 AND sense::VARCHAR = $4
		UNION ALL
		SELECT DISTINCT period, doc_id, NULL, text, char_start, char_end, NULL, dense_rank() OVER (ORDER BY identifier), year, source
		FROM _judged_in_run WHERE run = $1 AND word = $3 AND '` + JudgedSense + `' || sense = $4
	), placed AS (
		SELECT period, coalesce(u.year, d.year) AS year, title, coalesce(u.source, d.source) AS source, meta, doc_id, position, typicality,
			coalesce(u.text, _passage(s.text, u.char_start, u.char_end)) AS text,
			if(u.text IS NULL, _passage_shift(s.text, u.char_start), 0) AS shift, char_start, char_end, number, date
		FROM u
		LEFT JOIN _all_sentences s USING (doc_id, position)
		LEFT JOIN (FROM period_documents WHERE run = $1) d USING (period, doc_id)
	)
	SELECT * EXCLUDE (shift, number, date) REPLACE (char_start + shift AS char_start, char_end + shift AS char_end)
	FROM placed WHERE text IS NOT NULL AND `

// findSampledUses sets a document for each use of the asked sense, and has the filters looked up among the words of their passages.
func (c *Concordance) findSampledUses(ctx context.Context) error {
	word, sense, err := c.findSense(ctx)
	if err != nil {
		return err
	}
	tokeniser := tokenise.New(c.run.params.Normalisation)
	c.found = Found{Name: word, tokeniser: tokeniser}
	const byDate = " ORDER BY year NULLS LAST, date NULLS FIRST, doc_id, position, placed.char_start, number"
	uses, err := store.Select[sampledUse](ctx, c.db, usesOfSense+c.inPeriods()+byDate, c.Run, c.asked.Model, word, sense)
	if err != nil {
		return err
	}
	words := map[string]bool{}
	for i := range uses {
		use := &uses[i]
		before, _, after := use.InContext(len(use.Text))
		use.tokens = strings.Fields(tokeniser.Sentence(before).Tokens)
		use.span = query.Span{Start: len(use.tokens), End: len(use.tokens) + 1}
		use.tokens = slices.Concat(use.tokens, []string{word}, strings.Fields(tokeniser.Sentence(after).Tokens))
		for _, token := range use.tokens {
			words[token] = true
		}
		d := &textOfUses{id: use.DocumentID, uses: 1, sampled: use}
		if use.Year != 0 {
			d.year = &use.Year
		}
		c.documents = append(c.documents, d)
	}
	lines := store.Literal(strings.Join(slices.Collect(maps.Keys(words)), "\n"))
	c.run.words = "(FROM " + c.run.words + " UNION ALL SELECT unnest(string_split(" + lines + ", chr(10))), 1)"
	return nil
}

// findSense returns the word and the sense as the run names them.
func (c *Concordance) findSense(ctx context.Context) (word, sense string, err error) {
	q := c.asked
	word, err = c.db.FindWord(ctx, c.Run, q.Text)
	if errors.As(err, new(store.UnknownWord)) && (q.Regex || strings.ContainsAny(q.Text, "*?,")) {
		return "", "", unanswerablef("a sense belongs to one word, and %q is none of the run %s; give one", q.Text, c.Run)
	} else if err != nil {
		return "", "", err
	}
	senses, err := SenseNames(ctx, c.db, c.Run, q.Model, word)
	for _, sense := range []string{q.Sense, JudgedSense + strings.ToLower(q.Sense)} {
		if slices.Contains(senses, sense) {
			c.asked.Sense = sense
			return word, sense, nil
		}
	}
	return "", "", cmp.Or(err, unanswerablef("%s has no sense %q in the run %s; it has %s", word, q.Sense, c.Run, cmp.Or(say.Some(senses), "none")))
}

// sentence returns the passage of the use, which is that of a document.
func (u *sampledUse) sentence(d *textOfUses) *sentenceOfUses {
	return &sentenceOfUses{document: d, position: u.Position, text: u.Text, tokens: u.tokens, uses: []query.Span{u.span}, typicality: u.Typicality}
}
