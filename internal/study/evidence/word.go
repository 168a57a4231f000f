package evidence

import (
	"context"
	"slices"

	"golang.org/x/sync/errgroup"

	"lexshift/internal/rule"
	"lexshift/store"
)

// WordQuery says whose evidence to read, and how much of it.
type WordQuery struct {
	// Pair names the run. If it names periods too, the evidence is narrowed to its model, and the changes and sentences to those periods.
	store.Pair
	Word string // as the run spells it

	Neighbours     uint // for each period
	MinCount       uint // the uses that a neighbour needs in its period
	Sentences      uint // for each period
	SenseSentences uint // for each sense
	Collocates     uint // gained, and as many lost

	about  store.Pair // whose cause, collocates and telling uses are shown
	dating store.Dating
}

// narrowed reports whether the query is about one pair and model, and not about the whole run.
func (q WordQuery) narrowed() bool { return q.A != "" }

// PartKey names a part of a word's evidence, in JSON too.
type PartKey string

// The parts that a command or a page lays out in a way of its own.
const (
	ChangesPart        PartKey = "changes"
	HistoryPart        PartKey = "periods"
	SensesPart         PartKey = "senses"
	SenseSentencesPart PartKey = "sense_sentences"
	NeighboursPart     PartKey = "neighbours"
	SentencesPart      PartKey = "sentences"
	CausePart          PartKey = "cause"
	CollocatesPart     PartKey = "collocates"
	OnsetPart          PartKey = "onsets"
	EarliestPart       PartKey = "earliest"
	TellingPart        PartKey = "uses"
	WarningsPart       PartKey = "warnings"
	JudgedPart         PartKey = "judged"
	JudgedSharesPart   PartKey = "judged_senses"
)

// wordParts lists the parts of a word's evidence, in the order in which explain gives them to a program. A new part is a function and a
// line at the end: explain and the word page show it as a titled table wherever it has rows.
var wordParts = []struct {
	key   PartKey
	title string
	read  func(context.Context, *store.DB, WordQuery) (store.Table, error)
}{
	{ChangesPart, "Change", changes},
	{HistoryPart, "Use", History},
	{SensesPart, "Senses", Senses},
	{SenseSentencesPart, "Central sentences of each sense", senseSentences},
	{WarningsPart, "Warnings", warnings},
	{NeighboursPart, "Neighbours (+ gained, - lost)", Neighbours},
	{SentencesPart, "Typical sentences", typicalSentences},
	{CausePart, "Cause", causeOf},
	{CollocatesPart, "Collocates lost and gained", collocatesOf},
	{TellingPart, "Old and new uses", tellingUses},
	{OnsetPart, "When", func(_ context.Context, _ *store.DB, q WordQuery) (store.Table, error) {
		return Turns(q.dating.Onsets, true), nil
	}},
	{EarliestPart, "Earliest sentences of what came, or latest of what went", func(_ context.Context, _ *store.DB, q WordQuery) (store.Table, error) { return q.dating.Uses, nil }},
	{JudgedPart, "Change as people judged it", judgedChangesOf},
	{JudgedSharesPart, "Senses as people judged them", judgedSharesOf},
}

// titlesOfGroups stand in for the titles that speak of time, where groups are compared.
var titlesOfGroups = map[PartKey]string{
	NeighboursPart: "Neighbours (* not among the 50 nearest in the group listed beside it)", CollocatesPart: "Collocates of each group", TellingPart: "Uses that set the groups apart",
}

// ForGroups returns a table of collocates or of uses in which a group's name stands for lost and old, and the other's for gained and new.
func ForGroups(table store.Table, pair store.Pair) store.Table {
	rows, names := Rows(table), map[any]string{"lost": pair.A, OldUses: pair.A, "gained": pair.B, NewUses: pair.B}
	for _, r := range rows {
		for _, column := range []string{"status", "kind"} {
			if name, found := names[r[column]]; found {
				r[column] = name
			}
		}
	}
	return NewTable(rows, table.Columns...)
}

// Part is one table of a word's evidence.
type Part struct {
	Key   PartKey
	Title string
	store.Table
}

// Word is all the evidence for a word.
type Word struct {
	Text string
	// Pair is what its summary, cause, collocates and telling uses are about, and OfGroups whether neither of the two is the earlier.
	Pair     store.Pair
	OfGroups bool
	// Rule decided its verdict. Verdicts has model and changed for that pair under each model, in a run that has several.
	Rule     rule.Rule
	Verdicts []Row
	// Appearance is its row of appearances, if it appears or vanishes in that pair by more than chance.
	Appearance Row
	// Dating has its turns if the run has stored them, as it has for a changed word. To find others takes a pass over more
	// text than the rest of the evidence does, and is left to When.
	Dating store.Dating
	Parts  []Part // all of them, also those without rows
}

// Table returns the part of a key.
func (w Word) Table(key PartKey) store.Table {
	return w.Parts[slices.IndexFunc(w.Parts, func(p Part) bool { return p.Key == key })].Table
}

// ReadWord returns the evidence for a word. It reads as many parts at once as it is given connections, of which it needs one.
func ReadWord(ctx context.Context, q WordQuery, connections ...*store.DB) (word Word, err error) {
	if q.about = q.Pair; !q.narrowed() {
		if q.about, err = LeadingPair(ctx, connections[0], q.Run, OfWord(q.Word)); err != nil {
			return word, err
		}
	}
	word = Word{Text: q.Word, Pair: q.about, Parts: make([]Part, len(wordParts))}
	if word.OfGroups, err = OfGroups(ctx, connections[0], q.about); err != nil {
		return word, err
	}
	if err := word.readVerdicts(ctx, connections[0]); err != nil {
		return word, err
	}
	if q.dating, err = connections[0].StoredDating(ctx, q.about, []string{q.Word}); err != nil {
		return word, err
	}
	word.Dating = q.dating
	if err := store.Narrowed(ctx, connections, q.Run, q.Word, func() error { return word.readParts(ctx, q, connections) }); err != nil {
		return word, err
	}
	if word.ownChange()["distance"] == nil { // only such a word can appear or vanish
		word.Appearance, err = appearanceOf(ctx, connections[0], q.about, q.Word)
	}
	return word, err
}

// readVerdicts sets Rule and Verdicts.
func (w *Word) readVerdicts(ctx context.Context, db *store.DB) (err error) {
	if w.Rule, err = db.Rule(ctx, w.Pair.Run); err != nil || w.Pair.Model == "" {
		return err
	}
	table, err := db.Query(ctx, "SELECT model, changed FROM word_changes(?, [?]) WHERE period_a = ? AND period_b = ? ORDER BY model DESC", w.Pair.Run, w.Text, w.Pair.A, w.Pair.B)
	w.Verdicts = Rows(table)
	return err
}

// readParts sets the word's parts, which the connections share out among themselves.
func (w Word) readParts(ctx context.Context, q WordQuery, connections []*store.DB) error {
	waiting := make(chan int, len(wordParts))
	for i := range slices.Backward(wordParts) { // the slow parts come last, and should start first
		waiting <- i
	}
	close(waiting)
	group, ctx := errgroup.WithContext(ctx)
	for _, db := range connections {
		group.Go(func() error {
			for i := range waiting {
				table, err := wordParts[i].read(ctx, db, q)
				if err != nil {
					return err
				}
				w.Parts[i] = Part{wordParts[i].key, wordParts[i].title, table}
				if title, own := titlesOfGroups[wordParts[i].key]; own && w.OfGroups {
					w.Parts[i].Title = title
				}
			}
			return nil
		})
	}
	return group.Wait()
}

// causeOf returns the word's row of causes, if it has one.
func causeOf(ctx context.Context, db *store.DB, q WordQuery) (store.Table, error) {
	return Causes(ctx, db, q.about, []string{q.Word})
}

func collocatesOf(ctx context.Context, db *store.DB, q WordQuery) (store.Table, error) {
	return Collocates(ctx, db, q.about, q.Word, "", 2*int(q.Collocates))
}

// tellingUses returns the word's old uses and then its new ones, or none if the run needs analysis.
func tellingUses(ctx context.Context, db *store.DB, q WordQuery) (store.Table, error) {
	if has, err := db.Contents(ctx, q.Run); err != nil || !has.Pooled {
		return NewTable(nil, useColumns...), err
	}
	return novelUses(ctx, db, UsesQuery{Pair: q.about, Words: []string{q.Word}, Top: int(q.Sentences)}, OldUses, NewUses)
}

// changes returns the word's rank, score and verdict for each pair and model, with the reason where it has none.
func changes(ctx context.Context, db *store.DB, q WordQuery) (store.Table, error) {
	return db.Query(ctx, `
		SELECT period_a, period_b, word, rank, score, distance, count_a, count_b, p, q, changed, note, nullif(model, '') AS model
		FROM word_changes($1, [$2]) c JOIN period_pairs USING (run, period_a, period_b)
		WHERE NOT $3 OR (c.model = $4 AND period_a = $5 AND period_b = $6) ORDER BY position, model DESC`, q.Run, q.Word, q.narrowed(), q.Model, q.A, q.B)
}

// History returns the word's count, rate and first use in each period, and its change from the period before.
// Where the query names no model, the change is under the run's first.
func History(ctx context.Context, db *store.DB, q WordQuery) (store.Table, error) {
	return db.Query(ctx, "SELECT * EXCLUDE (position, neighbours) FROM trajectory(?, ?, model := nullif(?, ''), k := 0)", q.Run, q.Word, q.Model)
}

// Neighbours returns the words nearest to the word in each period, by rank, each marked if it was gained or lost.
// It passes over what tells a reader nothing: numbers, unless the word is one; single letters of an alphabet; and, in a period
// of many documents, the words of only one, which are mostly slips and pieces of words.
func Neighbours(ctx context.Context, db *store.DB, q WordQuery) (store.Table, error) {
	return db.Query(ctx, `
		SELECT n.* FROM neighbours_by_period($1, $2, if($3 = 0, 0, greatest($3 + 20, 50)), min_count := $4) n
		JOIN (FROM periods WHERE run = $1) p USING (period) JOIN (FROM vocabulary WHERE run = $1) v USING (period, word)
		WHERE regexp_matches($2, '\pN') OR NOT (regexp_matches(word, '^\PL*$|^\pN|^[\p{Ll}\p{Lu}]$') OR coalesce(v.documents = 1 AND p.documents >= 10, false))
		QUALIFY row_number() OVER (PARTITION BY period ORDER BY rank) <= $3 ORDER BY p.position, rank`, q.Run, q.Word, int64(q.Neighbours), q.MinCount)
}

// Senses returns a row for each sense of the word in each period, with its share of the sampled uses. Only a contextual run has any.
func Senses(ctx context.Context, db *store.DB, q WordQuery) (store.Table, error) {
	return querySenses(ctx, db, q, NewTable(nil, "model", "sense", "period", "uses", "share", "status", "context_words"), `
		SELECT nullif(model, '') AS model, sense, period, uses, share, status, context_words FROM senses s JOIN periods USING (run, period)
		WHERE run = $1 AND word = $2 AND (NOT $3 OR s.model = $4) ORDER BY model DESC, sense, position`)
}

// senseSentences returns the most central sentences of each sense, with the word's place in them.
func senseSentences(ctx context.Context, db *store.DB, q WordQuery) (store.Table, error) {
	return querySenses(ctx, db, q, NewTable(nil, "model", "sense", "period", "year", "title", "text", "char_start", "char_end", "source", "meta"),
		"SELECT * REPLACE (nullif(model, '') AS model) FROM sense_sentences($1, $2, $5) s WHERE NOT $3 OR s.model = $4", q.SenseSentences)
}

// querySenses returns the rows of a query on senses, or none in a run of words, where even to plan it would be a waste.
// The query's first arguments are the run, the word, whether to keep one model, and that model.
func querySenses(ctx context.Context, db *store.DB, q WordQuery, none store.Table, query string, more ...any) (store.Table, error) {
	run, err := DescribeRun(ctx, db, q.Run)
	if err != nil || !run.Contextual {
		return none, err
	}
	return db.Query(ctx, query, append([]any{q.Run, q.Word, q.narrowed(), q.Model}, more...)...)
}

// Steps returns, for each period of a word, its shift from the period before, with the range that holds 95% of the shifts of
// the 400 words nearest to it in weight. It has no rows for a run without shifts.
func Steps(ctx context.Context, db *store.DB, pair store.Pair, word string) (store.Table, error) {
	return db.Query(ctx, `
		WITH own AS (FROM shifts JOIN period_pairs USING (run, period_a, period_b) WHERE run = $1 AND model = $2 AND word = $3 AND consecutive AND shift IS NOT NULL)
		SELECT period_b AS period, any_value(own) AS shift, quantile_cont(shift, 0.025) AS usual_low, quantile_cont(shift, 0.975) AS usual_high FROM (
			SELECT period_b, own.shift AS own, other.shift FROM own JOIN shifts other USING (run, model, period_a, period_b) WHERE other.shift IS NOT NULL
			QUALIFY row_number() OVER (PARTITION BY period_b ORDER BY abs(ln(nullif(other.weight / own.weight, 0))) NULLS LAST, other.word) <= 400)
		GROUP BY period_b`, pair.Run, pair.Model, word)
}
