package web

import (
	"slices"
	"strings"

	"lexshift/cmd/lexshift/internal/figure"
	"lexshift/cmd/lexshift/internal/plots"
	"lexshift/internal/study/evidence"
	"lexshift/internal/study/prose"
	"lexshift/store"
)

// wordPage is what the template story shows.
type wordPage struct {
	Summary   prose.Sentence
	Elsewhere []store.Pair // the other pairs in which it changed
	ScoredIn  []store.Pair // the pairs in which it has a score, if it has none in this one
	Cautions  []string
	entryPart
	// Item is nil for a word of the run. Forms has those of an item, and Verdict then the results of its words.
	Item  *evidence.Item
	Forms grid

	Cause               *store.Cause
	IsCauseLate         bool // it was found from the sentences, and so stands after the first screen
	Signals, Collocates grid
	CollocatesOneIn     int     // of the run's documents, in which they are counted
	CollocatesAmong     int     // so many uses of an item in a period, if it has more
	CollocateCommand    string  // that lists the lines of the first
	When                *answer // if the run has dated the word
	Telling             []tellingUses
	TellingCSV          string

	Judged, JudgedShares grid
	JudgedSenses         []titledLines
	Senses               []sense
	SenseShares          grid
	Shares               picture

	Neighbours    []neighbourList
	NeighboursCSV string
	Map           picture
	Samples       []periodSample
	LinesCSV      string

	Changed, NotDetected  bool // neither holds for a word without a verdict
	Verdict, History      grid
	Attested              string // its first and last use in the corpus
	Frequency, Trajectory picture
}

// tellingUses is the old or the new uses. Each group of them has as its title a word that stands near all, or "" for the rest.
type tellingUses struct {
	Period string
	Groups []titledLines
}

type titledGrid struct {
	Title string
	Grid  grid
}

type neighbourList struct {
	Period string
	Words  []evidence.Neighbour
}

type sense struct {
	Number         int
	Status, Colour string
	Words          []string
	Lines          []line
}

// periodSample is a period's first few lines, from one document in Every.
type periodSample struct {
	Period      string
	Uses, Every int
	Lines       []line
}

// word is the page of one word's evidence. Its first screen is sent before the word's sentences are read.
func word(req *request) (any, error) {
	if err := req.chooseWord(); err != nil {
		return nil, err
	}
	if len(req.Choice.Asked.InRun().Words) == 0 { // the notes say that only other texts of the corpus have it
		req.Query.Set("corpus", req.Run.Corpus)
		return corpusWord(req, "")
	}
	req.Title = req.Choice.Word + " in " + req.Choice.Run
	var p wordPage
	q := req.Choice.WordQuery()
	q.Opened = func(opening evidence.Word) error {
		if err := p.showOpening(req, opening); err != nil {
			return err
		}
		return req.sendOpening("word opening", p)
	}
	found, err := evidence.ReadWord(req.ctx, req.db, q)
	if err != nil {
		return nil, err
	}
	if found.Item != nil {
		return req.story(found)
	}
	if p.Cause == nil {
		p.showCause(req, found)
		p.IsCauseLate = true
	}
	err = p.showRest(req, found)
	return p, err
}

// story lays a word's evidence out for the template of that name.
func (req *request) story(found evidence.Word) (p wordPage, err error) {
	if err := p.showOpening(req, found); err != nil {
		return p, err
	}
	err = p.showRest(req, found)
	return p, err
}

// showOpening sets the first screen: the summary with its cautions, the entry, and why and when the word moved.
func (p *wordPage) showOpening(req *request, found evidence.Word) (err error) {
	p.Summary = prose.Summary(found)
	p.Item = found.Item
	p.ScoredIn = found.ScoredIn
	p.Changed = evidence.VerdictOf(found.Change) == evidence.Changed
	p.NotDetected = evidence.VerdictOf(found.Change) == evidence.NotDetected
	p.showCautions(req, found)
	p.showCause(req, found)
	if err := p.showEntry(req, found); err != nil {
		return err
	}
	if found.Item == nil {
		if p.Elsewhere, err = evidence.OtherChanges(req.ctx, req.db, req.Choice.Pair, req.Choice.Word); err != nil {
			return err
		}
	}
	return p.showWhen(req, found)
}

// StepsOfWord returns a link to the chosen word's page under each of some pairs.
func (req *request) StepsOfWord(pairs []store.Pair) (links []link) {
	for _, pair := range pairs {
		links = append(links, link{pair.A + " and " + pair.B, req.To("word", "word", req.Choice.Word, "pair", plots.PairName(pair))})
	}
	return links
}

// showRest sets what follows the first screen.
func (p *wordPage) showRest(req *request, found evidence.Word) error {
	p.showCompany(req, found)
	p.showJudged(req, found)
	p.showSentences(req, found)
	if found.Item != nil {
		return p.showItem(req, found)
	}
	for _, show := range []func(*request, evidence.Word) error{p.showChange, p.showNeighbours, p.showSenses} {
		if err := show(req, found); err != nil {
			return err
		}
	}
	return nil
}

// showCause sets why the word moved, if that is known.
func (p *wordPage) showCause(req *request, found evidence.Word) {
	if found.Cause != nil {
		p.Cause = found.Cause
		p.Signals = req.grid("signals", store.TableOf(evidence.Signals(*found.Cause)))
	}
}

// showCompany sets how the word moved: its collocates and its telling uses.
func (p *wordPage) showCompany(req *request, found evidence.Word) {
	collocates := found.Collocates
	if found.OfGroups {
		collocates = evidence.CollocatesByGroup(collocates)
	}
	p.Collocates = req.grid("collocates", store.TableOf(collocates), "word", "period_a", "period_b", "share_a", "share_b")
	req.linkCollocates(p.Collocates, collocates)
	if len(collocates) > 0 {
		p.CollocatesOneIn, p.CollocateCommand = collocates[0].OneIn, req.collocateCommand(collocates[0])
	}
	isSampled := func(period evidence.InPeriod) bool {
		return period.Uses() > evidence.MostItemUses && (period.Period == req.Choice.A || period.Period == req.Choice.B)
	}
	if found.Item != nil && slices.ContainsFunc(found.History, isSampled) {
		p.CollocatesAmong = evidence.MostItemUses
	}
	p.TellingCSV = req.offer("uses", evidence.UsesTable(found.Telling))
	mostTelling := func(u evidence.Use) string {
		word, _, _ := strings.Cut(u.Telling, ", ")
		return word
	}
	for _, ofKind := range evidence.Groups(found.Telling, func(u evidence.Use) string { return u.Kind }) {
		groups := titled(ofKind, mostTelling, mostTelling, func(u evidence.Use) line { return placedLine(u.Quotation) })
		p.Telling = append(p.Telling, tellingUses{ofKind[0].Period, groups})
	}
}

// showJudged sets what follows from people's judgments, with a use of each sense from each period.
func (p *wordPage) showJudged(req *request, found evidence.Word) {
	if len(found.JudgedShares) == 0 {
		return
	}
	p.Judged = req.grid("judged", store.TableOf(found.Judged), "word")
	shares := evidence.JudgedSharesTable(found.JudgedShares)
	p.JudgedShares = req.grid("judged_senses", shares, "word", "year", "source", "text", "char_start", "char_end")
	examples := slices.DeleteFunc(slices.Clone(found.JudgedShares), func(s evidence.JudgedShare) bool { return s.Text == "" })
	p.JudgedSenses = titled(examples,
		func(s evidence.JudgedShare) [2]string { return [2]string{s.Basis, s.Sense} },
		func(s evidence.JudgedShare) string { return "Sense " + s.Sense },
		func(s evidence.JudgedShare) line {
			return placedLine(evidence.Quotation{Period: s.Period, Year: s.Year, Source: s.Source, Passage: s.Passage})
		})
}

// showWhen sets the curve and the onsets, if they are stored.
func (p *wordPage) showWhen(req *request, found evidence.Word) error {
	if len(found.Dating.Onsets) == 0 {
		return nil
	}
	p.When = new(answer)
	return p.When.showDating(req, plots.Dating{Dating: found.Dating, Pair: found.Pair})
}

// showChange sets the verdict, and the table and figures of the word over time.
func (p *wordPage) showChange(req *request, found evidence.Word) error {
	verdict := store.TableOf(found.Changes).Only("word", "rank", "score", "distance", "p", "q", "changed", "note")
	p.Verdict = req.grid("change", verdict, "word", "changed")
	hidden := []string{"group_name", "distance_from_first", "moved_most", "first_year", "first_title", "last_year", "last_title"}
	if len(found.History) == 2 { // the verdict has them
		hidden = append(hidden, "distance", "score", "q", "changed")
	}
	p.Attested = prose.Attested(found.Attested())
	p.History = req.grid("trajectory", store.TableOf(found.History), hidden...).remarksBelow("note")
	steps, err := evidence.Steps(req.ctx, req.db, req.Choice.Pair, req.Choice.Word)
	if err != nil {
		return err
	}
	extent, err := evidence.ExtentOf(req.ctx, req.db, req.Choice.Run)
	if err != nil {
		return err
	}
	history := plots.Histories{{Word: req.Choice.Word, Periods: found.History, Steps: steps, Extent: extent}}
	if err := p.showFrequency(req, history); err != nil {
		return err
	}
	return req.picture(&p.Trajectory, "trajectory", "Trajectory")(history.Trajectory())
}

// showItem sets what stands for the verdict and the statistics of a word: an item's counts, its forms and their own results.
func (p *wordPage) showItem(req *request, found evidence.Word) error {
	const shown = 50
	p.Forms = req.grid("forms", store.TableOf(found.Item.Forms[:min(shown, len(found.Item.Forms))]))
	req.offer("forms", store.TableOf(found.Item.Forms))
	results := store.TableOf(found.Changes).Only("word", "rank", "score", "count_a", "count_b", "q", "changed", "note")
	p.Verdict = req.grid("change", results)
	counts := store.TableOf(found.History).Only("period", "count", "per_million", "documents", "first_in_period", "first_title_in_period")
	p.Attested = prose.Attested(found.Attested())
	p.History = req.grid("trajectory", counts)
	return p.showFrequency(req, plots.Histories{{Word: req.Choice.Word, Periods: found.History}})
}

// showFrequency sets the word's curve in the corpus, or where that has none, its rates in the run's periods.
func (p *wordPage) showFrequency(req *request, history plots.Histories) error {
	c := req.Choice
	curve, err := plots.Choice{Pair: c.Pair, Word: c.Word, Asked: c.Asked, IsRegex: c.IsRegex}.CorpusCurve(req.ctx, req.db, true)
	if curve == nil && err == nil {
		curve, err = history.Frequency()
	}
	return req.picture(&p.Frequency, "frequency", "Frequency")(curve, err)
}

// showCautions sets the reasons to doubt the run, and those to doubt the word's evidence.
func (p *wordPage) showCautions(req *request, found evidence.Word) {
	p.Cautions = slices.Clone(req.Cautions)
	for _, warning := range found.Warnings {
		if !slices.Contains(p.Cautions, warning.String()) {
			p.Cautions = append(p.Cautions, warning.String())
		}
	}
}

// showNeighbours sets a list for each period, and the map.
func (p *wordPage) showNeighbours(req *request, found evidence.Word) error {
	p.NeighboursCSV = req.offer("neighbours", store.TableOf(found.Neighbours))
	for _, words := range evidence.Groups(found.Neighbours, func(n evidence.Neighbour) string { return n.Period }) {
		p.Neighbours = append(p.Neighbours, neighbourList{words[0].Period, words})
	}
	return req.picture(&p.Map, "map", "The word among its neighbours")(req.Choice.Map(req.ctx, req.db, found.Neighbours))
}

// showSentences sets a sample for each of the two periods that stand for the pair.
func (p *wordPage) showSentences(req *request, found evidence.Word) {
	if req.Run.Corpus == "" {
		return
	}
	p.LinesCSV = req.offer("sentences", store.TableOf(found.Sentences).
		Only("period", "year", "title", "text", "typicality", "source", "position", "meta", "doc_id", "char_start", "char_end"))
	for _, period := range evidence.ShownPeriods(found.History, req.Choice.Pair) {
		shown := periodSample{Period: period.Period, Uses: period.Uses(), Every: period.SamplingStep()}
		if found.Item != nil { // whose sample is not taken by document
			shown.Every = 1
		}
		for _, sentence := range found.Sentences {
			if sentence.Period == period.Period {
				shown.Lines = append(shown.Lines, newLine(sentence.Quotation, sentence.Spans))
			}
		}
		p.Samples = append(p.Samples, shown)
	}
}

// showSenses sets each sense of a run of usages with its central sentences, and their shares. An entry takes their place.
func (p *wordPage) showSenses(req *request, found evidence.Word) error {
	if len(found.Senses) == 0 || found.Entry != nil {
		return nil
	}
	for i, shares := range evidence.BySense(found.Senses) {
		first := shares[0]
		s := sense{Number: first.Number, Status: first.Status, Words: first.ContextWords, Colour: figure.SeriesColour(i, figure.MaxSeries)}
		if slices.ContainsFunc(shares, func(share evidence.SenseShare) bool { return share.Status != first.Status }) {
			s.Status = "varies by group"
		}
		for _, sentence := range found.SenseSentences {
			if sentence.Sense == first.Sense {
				s.Lines = append(s.Lines, placedLine(sentence.Quotation))
			}
		}
		p.Senses = append(p.Senses, s)
	}
	p.SenseShares = req.grid("senses", store.TableOf(found.Senses).Without("model"), "context_words")
	senses := plots.Senses{Word: req.Choice.Word, ByPeriod: found.Senses}
	return req.picture(&p.Shares, "senses", "Shares of the senses")(senses.Shares())
}
