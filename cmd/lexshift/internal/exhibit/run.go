package exhibit

import (
	"cmp"
	"context"
	"database/sql"
	"fmt"
	"slices"

	"lexshift/cmd/lexshift/internal/figure"
	"lexshift/internal/say"
	"lexshift/internal/tsne"
	"lexshift/internal/vec"
	"lexshift/store"
)

// CheckMetric refuses a metric that the run lacks, and returns those that it has.
func (c Choice) CheckMetric(ctx context.Context, db *store.DB) ([]string, error) {
	metrics, err := db.RunMetrics(ctx, c.Run)
	if err == nil && c.Metric != "" && !slices.Contains(metrics, c.Metric) {
		err = nothingf("the run %s did not measure %s; it has %s", c.Run, c.Metric, say.Some(metrics))
	}
	return metrics, err
}

// Distances draws every ranked word's distance against its count.
func (c Choice) Distances(ctx context.Context, db *store.DB) (*figure.Figure, error) {
	metrics, errMetric := c.CheckMetric(ctx, db)
	rule, errRule := db.Rule(ctx, c.Run)
	ranking, err := db.Ranking(ctx, store.RankingOf{Pair: c.Pair, Rule: rule, Metric: c.Metric})
	if err := cmp.Or(errMetric, errRule, err); err != nil {
		return nil, err
	}
	metric := cmp.Or(c.Metric, "cosine")
	if !slices.Contains(metrics, metric) {
		metric = store.APDPrefix + metric
	}
	s := figure.Scatter{X: "uses (harmonic mean of the two periods)", Y: "distance (" + metric + ")", Kinds: []string{"other words", "changed"}}
	for _, r := range Rows(ranking) {
		if r["count_a"] == nil {
			return nil, nothingf("the run %s was imported without text, so it has no counts to plot", c.Run)
		}
		word, a, b := r.Text("word"), r.Number("count_a"), r.Number("count_b")
		dot := figure.Dot{Word: word, X: 2 * a * b / (a + b), Y: r.Number("distance")}
		dot.Hint = figure.Hint{Link: WordLink(c.Pair, word), Tip: fmt.Sprintf("%s: rank %v, distance %.3g, %.0f and %.0f uses", word, r["rank"], dot.Y, a, b)}
		if r["changed"] == true {
			dot.Kind = 1
		}
		s.Dots = append(s.Dots, dot)
	}
	if len(s.Dots) == 0 {
		return nil, c.noRanks()
	}
	return s.OverCounts(), nil
}

func (c Choice) noRanks() error {
	return nothingf("no word has a score from %s in the run %s; train with a lower --min-count or longer periods", PairName(c.Pair), c.Run)
}

// DefaultTop is how many words Space is given unless told.
const DefaultTop = 50

// Space lays out the chosen words, or else the top of the ranking, in every period of the pair's groups.
func (c Choice) Space(ctx context.Context, db *store.DB) (places figure.Places, err error) {
	words, err := db.FindWords(ctx, c.Run, c.Words)
	if err == nil && len(words) == 0 {
		words, err = db.Strings(ctx, "SELECT word FROM changes WHERE rank <= $top AND "+inPair+" ORDER BY rank", pairArgs(c.Pair, sql.Named("top", c.Top))...)
	}
	periods, errPeriods := c.series(ctx, db)
	if err := cmp.Or(err, errPeriods); err != nil {
		return places, err
	}
	if len(words) == 0 {
		return places, c.noRanks()
	}
	if len(words)*len(periods) > tsne.MaxPoints {
		return places, nothingf("%s in %s make more than the %s points that t-SNE takes here; choose at most %s",
			say.Count(len(words), "word"), say.Count(len(periods), "period"), say.Number(tsne.MaxPoints), say.Count(tsne.MaxPoints/len(periods), "word"))
	}
	var wanted []figure.Place
	for i, word := range words {
		for period := 0; period < len(periods) && slices.Index(words, word) == i; period++ {
			wanted = append(wanted, figure.Place{Word: word, Period: period})
		}
	}
	places, err = c.layOut(ctx, db, figure.Places{Periods: periods, All: wanted}, 3)
	lacking := slices.DeleteFunc(words, func(word string) bool {
		return slices.ContainsFunc(places.All, func(p figure.Place) bool { return p.Word == word })
	})
	if err == nil && len(lacking) > 0 {
		err = nothingf("the run %s has no vector for %s; check the spelling, and put commas between words", c.Run, say.Some(lacking))
	}
	return places, err
}

func (c Choice) turned(ctx context.Context, db *store.DB) (*figure.Figure, error) {
	places, err := c.Space(ctx, db)
	return places.Space(c.View), err
}

// series returns the periods that belong with the pair: those of its group, or all where groups are not divided in time.
func (c Choice) series(ctx context.Context, db *store.DB) ([]string, error) {
	return db.Strings(ctx, `SELECT p.period FROM periods p JOIN periods own USING (run)
		WHERE run = ? AND own.period = ? AND nullif(p.group_name, p.period) IS NOT DISTINCT FROM nullif(own.group_name, own.period) ORDER BY p.position`, c.Run, c.A)
}

// layOut places those of the wanted words and periods that have a vector. In a run of usages, that is the mean of the uses.
func (c Choice) layOut(ctx context.Context, db *store.DB, wanted figure.Places, dims int) (figure.Places, error) {
	var words, periods []string
	for _, place := range wanted.All {
		words, periods = append(words, place.Word), append(periods, wanted.Periods[place.Period])
	}
	table, err := db.Query(ctx, `
		WITH wanted AS (SELECT unnest($1::VARCHAR[]) AS word, unnest($2::VARCHAR[]) AS period, generate_subscripts($1::VARCHAR[], 1) - 1 AS place),
		cells AS (SELECT place, unnest(vector) AS x, generate_subscripts(vector, 1) AS d FROM usages JOIN wanted USING (word, period) WHERE run = $3 AND model = $4)
		SELECT place, vector FROM embeddings JOIN wanted USING (word, period) WHERE run = $3
		UNION ALL SELECT place, list(x ORDER BY d) FROM (SELECT place, d, avg(x::DECIMAL(18, 8))::FLOAT AS x FROM cells GROUP BY ALL) GROUP BY place
		ORDER BY place`, words, periods, c.Run, c.Model)
	places := figure.Places{Periods: wanted.Periods}
	if err != nil || len(table.Rows) == 0 {
		return places, err
	}
	vectors := vec.NewMatrix(len(table.Rows), len(table.Rows[0][1].([]any)))
	for i, row := range table.Rows {
		for d, x := range row[1].([]any) {
			vectors.Row(i)[d], _ = x.(float32)
		}
		place := wanted.All[row[0].(int64)]
		place.Hint = figure.Hint{Tip: place.Word + ", " + wanted.Periods[place.Period], Link: WordLink(c.Pair, place.Word)}
		place.Follows = i > 0 && places.All[i-1].Word == place.Word
		places.All = append(places.All, place)
	}
	points, err := tsne.Layout(ctx, vectors, dims, uint64(c.Seed))
	for i, point := range points {
		places.All[i].At = point
	}
	return places, err
}
