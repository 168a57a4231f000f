package web

import (
	"slices"
	"strings"

	"lexshift/cmd/lexshift/internal/figure"
	"lexshift/cmd/lexshift/internal/output"
	"lexshift/cmd/lexshift/internal/plots"
	"lexshift/internal/study/evidence"
	"lexshift/store"
)

type wordPage struct {
	Summary                            evidence.Sentence
	Cause                              evidence.Row
	Signals, Collocates                grid
	Telling                            []tellingUses
	TellingCSV                         string
	Verdict, History, SenseShares      grid
	Changed                            any
	Frequency, Trajectory, Map, Shares picture
	Neighbours                         []neighbourList
	NeighboursCSV, LinesCSV            string
	Senses                             []sense
	Samples                            []sample
	When                               *answer      // if the run has dated the word
	Elsewhere                          []store.Pair // the other pairs in which it changed
	Cautions                           []string
	Judged, JudgedShares               grid
	JudgedSenses                       []titledLines
	Others                             []titledGrid
}

// laidOut lists the parts of the evidence that have a place of their own on the page. Any other is a table at its end.
var laidOut = []evidence.PartKey{
	evidence.ChangesPart, evidence.HistoryPart, evidence.SensesPart, evidence.SenseSentencesPart, evidence.NeighboursPart, evidence.SentencesPart,
	evidence.CausePart, evidence.CollocatesPart, evidence.TellingPart, evidence.OnsetPart, evidence.EarliestPart,
	evidence.WarningsPart, evidence.JudgedPart, evidence.JudgedSharesPart,
}

// tellingUses is the old or the new uses, in groups.
type tellingUses struct {
	Kind, Period string
	Groups       []tellingGroup
}

type tellingGroup struct {
	Word  string // that stands near all of them; "" for the rest
	Lines []line
}

type titledGrid struct {
	Title string
	Grid  grid
}

type neighbourList struct {
	Period string
	Words  []evidence.Row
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

// word is the page of one word's evidence.
func word(req *request) (any, error) {
	if err := req.chooseWord(); err != nil {
		return nil, err
	}
	req.Title = req.Choice.Word + " in " + req.Choice.Run
	var found evidence.Word
	// DuckDB plans a query and searches the vectors on one thread, so a second connection reads other parts meanwhile.
	err := req.server.Readers.Beside(req.ctx, func(second *store.DB) (err error) {
		found, err = evidence.ReadWord(req.ctx, req.Choice.WordQuery(), req.db, second)
		return err
	})
	if err != nil {
		return nil, err
	}
	return req.story(found)
}

// story lays a word's evidence out for the template of that name.
func (req *request) story(found evidence.Word) (p wordPage, err error) {
	for _, show := range []func(*request, evidence.Word) error{p.showCause, p.showWhen, p.showChange, p.showNeighbours, p.showSentences, p.showSenses, p.showJudged} {
		if err := show(req, found); err != nil {
			return p, err
		}
	}
	for _, part := range found.Parts {
		if len(part.Rows) > 0 && !slices.Contains(laidOut, part.Key) {
			p.Others = append(p.Others, titledGrid{part.Title, req.grid(string(part.Key), part.Table)})
		}
	}
	return p, nil
}

// showCause sets the summary, and what shows why and how the word moved.
func (p *wordPage) showCause(req *request, found evidence.Word) error {
	collocates := found.Table(evidence.CollocatesPart)
	if found.OfGroups {
		collocates = evidence.ForGroups(collocates, found.Pair)
	}
	p.Summary, p.Collocates = found.Summary(), req.grid("collocates", collocates, "word", "period_a", "period_b", "share_a", "share_b")
	if rows := evidence.Rows(found.Table(evidence.CausePart)); len(rows) > 0 {
		p.Cause, p.Signals = rows[0], req.grid("signals", evidence.Signals(rows[0]))
	}
	p.TellingCSV = req.offer("uses", found.Table(evidence.TellingPart))
	for _, rows := range evidence.Groups(evidence.Rows(found.Table(evidence.TellingPart)), "kind") {
		telling := tellingUses{Kind: rows[0].Text("kind"), Period: rows[0].Text("period")}
		for _, r := range rows {
			word, _, _ := strings.Cut(r.Text("telling"), ", ")
			if len(telling.Groups) == 0 || telling.Groups[len(telling.Groups)-1].Word != word {
				telling.Groups = append(telling.Groups, tellingGroup{Word: word})
			}
			group := &telling.Groups[len(telling.Groups)-1]
			group.Lines = append(group.Lines, placedLine(r))
		}
		p.Telling = append(p.Telling, telling)
	}
	return nil
}

// showJudged sets what follows from people's judgments, with a use of each sense from each period.
func (p *wordPage) showJudged(req *request, found evidence.Word) error {
	shares := found.Table(evidence.JudgedSharesPart)
	if len(shares.Rows) == 0 {
		return nil
	}
	p.Judged = req.grid("judged", found.Table(evidence.JudgedPart), "word")
	p.JudgedShares = req.grid("judged_senses", shares, "word", "year", "source", "text", "char_start", "char_end")
	examples := slices.DeleteFunc(evidence.Rows(shares), func(r evidence.Row) bool { return r["text"] == nil })
	p.JudgedSenses = titled(examples, func(r evidence.Row) string { return "Sense " + r.Text("sense") }, "basis", "sense")
	return nil
}

// showWhen sets the curve and the earliest sentences, if they are stored.
func (p *wordPage) showWhen(req *request, found evidence.Word) error {
	if len(found.Dating.Onsets.Rows) == 0 {
		return nil
	}
	p.When = new(answer)
	return p.When.showDating(req, plots.Dating{Dating: found.Dating, Pair: found.Pair})
}

// showChange sets the verdict, and the table and figures of the word over time.
func (p *wordPage) showChange(req *request, found evidence.Word) error {
	verdict := evidence.NewTable(evidence.Rows(found.Table(evidence.ChangesPart)), "word", "rank", "score", "distance", "p", "q", "changed", "note")
	steps, err := evidence.Steps(req.ctx, req.db, req.Choice.Pair, req.Choice.Word)
	if err != nil {
		return err
	}
	if p.Elsewhere, err = evidence.OtherChanges(req.ctx, req.db, req.Choice.Pair, req.Choice.Word); err != nil {
		return err
	}
	p.Cautions = slices.Clone(req.Cautions)
	for _, r := range evidence.Rows(found.Table(evidence.WarningsPart)) {
		if caution := evidence.PeriodCaution(r); !slices.Contains(p.Cautions, caution) {
			p.Cautions = append(p.Cautions, caution)
		}
	}
	periods := found.Table(evidence.HistoryPart)
	history := plots.Histories{{Word: req.Choice.Word, Periods: periods, Steps: steps}}
	hidden := []string{"group_name", "distance_from_first", "moved_most"}
	if len(periods.Rows) == 2 { // the verdict has them
		hidden = append(hidden, "distance", "score", "q", "changed")
	}
	p.Verdict, p.Changed, p.History = req.grid("change", verdict, "word", "changed"), verdict.Column("changed")[0], req.grid("trajectory", periods, hidden...)
	if err := req.picture(&p.Frequency, "frequency", "Frequency")(history.Frequency()); err != nil {
		return err
	}
	return req.picture(&p.Trajectory, "trajectory", "Trajectory")(history.Trajectory())
}

// showNeighbours sets a list for each period, and the map.
func (p *wordPage) showNeighbours(req *request, found evidence.Word) error {
	neighbours := found.Table(evidence.NeighboursPart)
	p.NeighboursCSV = req.offer("neighbours", neighbours)
	for _, rows := range evidence.Groups(evidence.Rows(neighbours), "period") {
		p.Neighbours = append(p.Neighbours, neighbourList{rows[0].Text("period"), rows})
	}
	return req.picture(&p.Map, "map", "The word among its neighbours")(req.Choice.Map(req.ctx, req.db, neighbours))
}

// showSentences sets a sample for each of the two periods that stand for the pair.
func (p *wordPage) showSentences(req *request, found evidence.Word) error {
	if req.Run.Corpus == "" {
		return nil
	}
	table := found.Table(evidence.SentencesPart)
	p.LinesCSV = req.offer("sentences", output.Without(table, "tokens"))
	for _, period := range evidence.ShownPeriods(evidence.Rows(found.Table(evidence.HistoryPart)), req.Choice.Pair) {
		lines, err := req.lines(slices.DeleteFunc(evidence.Rows(table), func(r evidence.Row) bool { return r["period"] != period["period"] }))
		if err != nil {
			return err
		}
		uses := period.Int("count")
		p.Samples = append(p.Samples, sample{period.Text("period"), uses, evidence.SamplingStep(uses, period.Int("documents")), lines})
	}
	return nil
}

// showSenses sets each sense with its central sentences, and their shares.
func (p *wordPage) showSenses(req *request, found evidence.Word) error {
	senses := plots.Senses{Table: output.Without(found.Table(evidence.SensesPart), "model"), Word: req.Choice.Word}
	if len(senses.Rows) == 0 {
		return nil
	}
	for i, rows := range evidence.Groups(evidence.Rows(senses.Table), "sense") {
		s := sense{Number: rows[0]["sense"], Status: rows[0]["status"], Words: rows[0]["context_words"], Colour: figure.SeriesColour(i, figure.MaxSeries)}
		if len(evidence.Groups(rows, "status")) > 1 {
			s.Status = "varies by group"
		}
		for _, use := range evidence.Rows(found.Table(evidence.SenseSentencesPart)) {
			if use["sense"] == s.Number {
				s.Lines = append(s.Lines, placedLine(use))
			}
		}
		p.Senses = append(p.Senses, s)
	}
	p.SenseShares = req.grid("senses", senses.Table, "context_words")
	return req.picture(&p.Shares, "senses", "Shares of the senses")(senses.Shares())
}
