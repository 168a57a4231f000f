package search

import (
	"context"
	"fmt"
	"slices"

	"lexshift/internal/analysis/uses"
	"lexshift/internal/input/tokenise"
	"lexshift/store"
)

// Line is a use in a concordance, with its sentence and the text before that and after it.
type Line struct {
	Word   string `db:"word"`        // the query
	Period string `db:"period,null"` // "" without a run
	Year   int    `db:"year,null"`
	Title  string `db:"title,null"`
	store.Passage
	Before     string  `db:"before,null"`
	After      string  `db:"after,null"`
	Source     string  `db:"source,null"`
	Position   int     `db:"position,null"` // of its sentence in the document; 0 for a use without a place in the corpus
	Meta       any     `db:"meta"`          // the document's other fields
	Form       string  `db:"form"`          // the tokens that matched
	DocumentID int64   `db:"doc_id,null"`
	Typicality float64 `db:"typicality"` // of its sentence
}

// LinesTable returns lines for printing.
func LinesTable(lines []Line) store.Table { return store.TableOf(lines).Without("typicality") }

// Shown returns the number of lines between the query's Skip and its Limit.
func (c *Concordance) Shown() int {
	rest := max(c.Uses-c.asked.Skip, 0)
	if c.asked.Limit > 0 {
		return min(rest, c.asked.Limit)
	}
	return rest
}

// Lines returns those lines. It reads only the documents that have them.
func (c *Concordance) Lines(ctx context.Context) ([]Line, error) {
	return c.readLines(ctx, c.asked.Skip, c.asked.Skip+c.Shown())
}

// EachPart calls visit with the Lines, some thousands at a time and at least once. By date it holds no others in memory.
// In another order every part would need most of the documents, so a part is up to a quarter of the lines.
func (c *Concordance) EachPart(ctx context.Context, visit func([]Line) error) error {
	size := 20_000
	if c.Order != ByDate {
		size = max(size, c.Shown()/4+1)
	}
	end := c.asked.Skip + c.Shown()
	for from := c.asked.Skip; ; from += size {
		lines, err := c.readLines(ctx, from, min(from+size, end))
		if err != nil {
			return err
		}
		if err := visit(lines); err != nil || from+size >= end {
			return err
		}
	}
}

// readLines returns the lines from one rank up to another.
func (c *Concordance) readLines(ctx context.Context, from, to int) ([]Line, error) {
	if from >= to {
		return nil, nil
	}
	lineOf := make(map[usePlace]*Line, to-from)
	lines := make([]Line, to-from)
	passed := map[*textOfUses]int{} // the uses so far
	var documents []*textOfUses
	for i, place := range c.placesOf(from, to) {
		lineOf[place] = &lines[i]
		d := c.documents[place.document]
		if _, isListed := passed[d]; !isListed {
			passed[d] = 0
			documents = append(documents, d)
		}
	}
	err := c.eachSentenceWithUses(ctx, documents, true, func(s *sentenceOfUses) {
		wanted := make([]*Line, len(s.uses))
		for i := range wanted {
			wanted[i] = lineOf[usePlace{s.document.place, passed[s.document] + i}]
		}
		passed[s.document] += len(s.uses)
		c.fillLines(wanted, s)
	})
	if err != nil {
		return nil, err
	}
	if slices.ContainsFunc(lines, func(l Line) bool { return l.Form == "" }) {
		return nil, fmt.Errorf("the index counts uses of %s that the sentences lack; if they were edited by SQL, ingest the texts into a new file", c.Name)
	}
	if err := c.addSources(ctx, lines, documents); err != nil {
		return nil, err
	}
	return lines, c.addSurroundings(ctx, lines)
}

// fillLines fills in a line for each use of a sentence, but for those that are nil.
func (c *Concordance) fillLines(lines []*Line, s *sentenceOfUses) {
	var locator tokenise.Locator
	var characters []rune
	for i, line := range lines {
		if line == nil {
			continue
		} else if sampled := s.document.sampled; sampled != nil {
			*line = sampled.Line
			line.Word, line.Form = c.Name, c.Name
			continue
		}
		if characters == nil {
			locator = c.found.tokeniser.Locator(s.text, s.tokens)
			characters = []rune(s.text)
		}
		span, d := s.uses[i], s.document
		start, end := locator.Span(span.Start)
		if span.End > span.Start+1 && end > 0 {
			_, last := locator.Span(span.End - 1)
			end = max(end, last)
		}
		*line = Line{Word: c.Name, Period: d.period, Position: s.position, Form: s.form(span), DocumentID: d.id, Typicality: s.typicality}
		line.Passage = store.PassageAround(characters, start, end, uses.LongestSentence)
		if d.year != nil {
			line.Year = *d.year
		}
	}
}

// addSources gives lines the title, source and fields of their documents. The use of a sense has them already.
func (c *Concordance) addSources(ctx context.Context, lines []Line, documents []*textOfUses) error {
	if c.asked.Sense != "" {
		return nil
	}
	sources := make(map[int64]Line, len(documents))
	var own Line
	query := "SELECT doc_id, title, source, meta FROM " + c.source() + " WHERE " + store.DocumentAmong(idsOf(documents))
	err := c.db.Each(ctx, query, nil, []any{&own.DocumentID, &own.Title, &own.Source, &own.Meta}, func() error {
		sources[own.DocumentID] = own
		return nil
	})
	for i := range lines {
		own := sources[lines[i].DocumentID]
		lines[i].Title, lines[i].Source, lines[i].Meta = own.Title, own.Source, own.Meta
	}
	return err
}

// addSurroundings gives lines the asked number of sentences on each side, within their documents.
func (c *Concordance) addSurroundings(ctx context.Context, lines []Line) error {
	ids, positions := make([]int64, len(lines)), make([]int64, len(lines))
	for i, line := range lines {
		ids[i], positions[i] = line.DocumentID, int64(line.Position)
	}
	around, err := c.db.Around(ctx, ids, positions, c.asked.Context)
	for i, text := range around {
		lines[i].Before, lines[i].After = text.Before, text.After
	}
	return err
}

// SentencesTable returns a row for each sentence of a concordance, with its typicality under a run and its number of uses.
// A very long one is cut to the passage around its first use. The orders ByLeft and ByRight become ByDate.
func SentencesTable(ctx context.Context, db *store.DB, q ConcordanceQuery) (store.Table, error) {
	q.Skip, q.Limit, q.Context, q.withTypicality = 0, 0, 0, true
	if q.Order == ByLeft || q.Order == ByRight { // a sentence may have several words on each side
		q.Order = ByDate
	}
	c, err := FindConcordance(ctx, db, q)
	if err != nil {
		return store.Table{}, err
	}
	type sentenceRow struct {
		Line
		Uses int `db:"uses"`
	}
	var rows []sentenceRow
	rowOf := map[sentencePlace]int{}
	err = c.EachPart(ctx, func(lines []Line) error {
		for _, line := range lines {
			at := sentencePlace{line.DocumentID, line.Position}
			if _, isListed := rowOf[at]; !isListed || line.Position == 0 {
				rowOf[at] = len(rows)
				rows = append(rows, sentenceRow{Line: line})
			}
			rows[rowOf[at]].Uses++
		}
		return nil
	})
	return store.TableOf(rows).Only("period", "year", "title", "text", "typicality", "source", "position", "meta", "uses"), err
}
