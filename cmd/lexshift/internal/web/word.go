package web

import (
	"cmp"
	"slices"

	"golang.org/x/sync/errgroup"

	"lexshift/cmd/lexshift/internal/exhibit"
	"lexshift/cmd/lexshift/internal/figure"
	"lexshift/cmd/lexshift/internal/output"
	"lexshift/store"
)

type wordPage struct {
	Verdict, History, SenseShares      grid
	Changed                            any
	Frequency, Trajectory, Map, Shares picture
	Neighbours                         []neighbourList
	NeighboursCSV, LinesCSV            string
	Senses                             []sense
	Samples                            []sample
	Imported                           bool
}

type neighbourList struct {
	Period string
	Words  []exhibit.Row
}

type sense struct {
	Number, Status, Words any
	Colour                string
	Lines                 []line
}

// sample is a period's first few lines.
type sample struct {
	Period      string
	Uses, Every int
	Lines       []line
}

func word(v *visit) (any, error) {
	if err := v.chooseWord(); err != nil {
		return nil, err
	}
	v.Title = v.Choice.Word + " in " + v.Choice.Run
	var p wordPage
	var neighbours store.Table
	// DuckDB searches the vectors on one thread, so the rest is read meanwhile.
	group, ctx := errgroup.WithContext(v.ctx)
	group.Go(func() error {
		return v.server.readers.Read(ctx, func(db *store.DB) (err error) {
			if neighbours, err = v.Choice.Neighbours(ctx, db); err != nil {
				return err
			}
			return v.picture(&p.Map, "map", "The word among its neighbours")(v.Choice.Map(ctx, db, neighbours))
		})
	})
	if err := cmp.Or(p.readUse(v), p.readSenses(v), group.Wait()); err != nil {
		return nil, err
	}
	p.NeighboursCSV = v.offer("neighbours", neighbours)
	for _, r := range exhibit.Rows(neighbours) {
		if len(p.Neighbours) == 0 || p.Neighbours[len(p.Neighbours)-1].Period != r["period"] {
			p.Neighbours = append(p.Neighbours, neighbourList{Period: r.Text("period")})
		}
		last := &p.Neighbours[len(p.Neighbours)-1]
		last.Words = append(last.Words, r)
	}
	return p, nil
}

func (p *wordPage) readUse(v *visit) error {
	c := v.Choice
	history, errHistory := c.History(v.ctx, v.db)
	const columns, inPair = "SELECT word, rank, score, distance, p, q, changed, note FROM ", " WHERE run = $1 AND word = $2 AND model = $3 AND period_a = $4 AND period_b = $5"
	verdict, err := v.db.Query(v.ctx, columns+"changes"+inPair, c.Run, c.Word, c.Model, c.A, c.B)
	if err == nil && len(verdict.Rows) == 0 { // the macro knows why, and is slower
		verdict, err = v.db.Query(v.ctx, columns+"word_changes($1, [$2])"+inPair, c.Run, c.Word, c.Model, c.A, c.B)
	}
	if err := cmp.Or(errHistory, err); err != nil {
		return err
	}
	hidden := []string{"group_name", "distance_from_first", "moved_most"}
	if len(history.Rows) == 2 { // the verdict has them
		hidden = append(hidden, "distance", "score", "q", "changed")
	}
	p.Verdict, p.Changed, p.History = v.grid("change", verdict, "word", "changed"), verdict.Column("changed")[0], v.grid("trajectory", history.Table, hidden...)
	return cmp.Or(
		v.picture(&p.Frequency, "frequency", "Frequency")(history.Frequency()),
		v.picture(&p.Trajectory, "trajectory", "Trajectory")(history.Trajectory()),
		p.readSamples(v, history))
}

// readSamples takes the lines of the pair's periods. For a frequent word, it looks through only some documents.
func (p *wordPage) readSamples(v *visit, history exhibit.History) error {
	const enough, shown = 400, 6
	var all store.Table
	rows := exhibit.Rows(history.Table)
	if p.Imported = rows[0]["documents"] == nil; p.Imported {
		return nil
	}
	for _, r := range sampled(rows, v.Choice.Pair) {
		s := sample{Period: r.Text("period"), Uses: int(r.Number("count"))}
		s.Every = max(1, min(s.Uses/enough, int(r.Number("documents"))/(4*shown)))
		table, err := v.db.Query(v.ctx, `
			SELECT `+lineColumns+` FROM (SELECT *, row_number() OVER (ORDER BY `+orders["most typical"]+`) AS place FROM concordance(?, ?, period := ?, every := ?))
			ORDER BY row_number() OVER (PARTITION BY doc_id ORDER BY place), place LIMIT ?`, v.Choice.Run, v.Choice.Word, s.Period, s.Every, shown)
		if err == nil {
			s.Lines, err = v.lines(table)
		}
		if err != nil {
			return err
		}
		all.Columns, all.Rows, p.Samples = table.Columns, append(all.Rows, table.Rows...), append(p.Samples, s)
	}
	p.LinesCSV = v.offer("sentences", output.Without(all, "tokens"))
	return nil
}

// sampled returns the pair's periods, or where the word is absent from one of them, the first and last between that have it.
func sampled(periods []exhibit.Row, pair store.Pair) []exhibit.Row {
	place := func(name string) int {
		return slices.IndexFunc(periods, func(r exhibit.Row) bool { return r["period"] == name })
	}
	first, last := place(pair.A), place(pair.B)
	for first+1 < last && periods[first].Number("count") == 0 {
		first++
	}
	for first < last-1 && periods[last].Number("count") == 0 {
		last--
	}
	return []exhibit.Row{periods[first], periods[last]}
}

func (p *wordPage) readSenses(v *visit) error {
	// To plan the view takes longer than this.
	if found, err := v.db.Strings(v.ctx, "SELECT word FROM sense_words WHERE run = ? AND word = ? LIMIT 1", v.Choice.Run, v.Choice.Word); found == nil {
		return err
	}
	senses, err := v.Choice.Senses(v.ctx, v.db)
	if err != nil {
		return err
	}
	central, err := v.db.Query(v.ctx, "FROM sense_sentences(?, ?, 3) WHERE model = ?", v.Choice.Run, v.Choice.Word, v.Choice.Model)
	if err != nil {
		return err
	}
	rows := slices.CompactFunc(exhibit.Rows(senses.Table), func(a, b exhibit.Row) bool { return a["sense"] == b["sense"] && a["status"] == b["status"] })
	for _, r := range rows {
		if last := len(p.Senses) - 1; last >= 0 && p.Senses[last].Number == r["sense"] {
			p.Senses[last].Status = "varies by group"
			continue
		}
		s := sense{Number: r["sense"], Status: r["status"], Words: r["context_words"], Colour: figure.SeriesColour(len(p.Senses), figure.MaxSeries)}
		for _, use := range exhibit.Rows(central) {
			if use["sense"] == r["sense"] {
				s.Lines = append(s.Lines, newLine(use, [][2]int{{whole(use, "char_start"), whole(use, "char_end")}}))
			}
		}
		p.Senses = append(p.Senses, s)
	}
	p.SenseShares = v.grid("senses", senses.Table, "context_words")
	return v.picture(&p.Shares, "senses", "Shares of the senses")(senses.Shares())
}
