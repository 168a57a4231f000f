package period

import (
	"fmt"
	"maps"
	"math"
	"path/filepath"
	"slices"
	"sort"
	"strconv"

	"lexshift/internal/say"
)

// month returns where a document lies on the timeline.
func (s slicer) month(document int) int {
	d := s.documents[document].Date
	return 12*d.Year + max(d.Month, 1) - 1
}

// extent returns the span of the documents, or an error if any lacks the date that the timeline needs.
func (s slicer) extent(t timeline, all Period) (span, error) {
	whole, undated := span{math.MaxInt, math.MinInt}, []string(nil)
	for _, i := range all.Documents {
		if d := s.documents[i].Date; !d.Known || t.months && d.Month == 0 {
			undated = append(undated, filepath.Base(s.documents[i].Source))
		}
		whole = span{min(whole.from, s.month(i)), max(whole.to, s.month(i)+1)}
	}
	if len(undated) == 0 {
		return whole, nil
	}
	unit, column := "year", "year"
	if t.months {
		unit, column = "month", "date"
	}
	return whole, fmt.Errorf(`%s needs the %s of every document, and it is unknown for %s: %s. Put one date in each file name, give dates with ingest --metadata, or leave these out with --where "%s IS NOT NULL"`,
		t.flag, unit, say.Count(len(undated), "document"), say.Some(undated), column)
}

func (s slicer) byTime(t timeline, all Period) ([]Period, error) {
	whole, err := s.extent(t, all)
	if err != nil {
		return nil, err
	}
	covered := fmt.Sprintf("the documents cover %s", t.name(whole))
	spans := t.spans
	if t.step > 0 {
		for from := floorTo(whole.from, t.step); from < whole.to; from += t.step {
			spans = append(spans, span{from, from + t.step})
		}
	} else if t.cuts != nil {
		if t.cuts[0] <= whole.from || t.cuts[len(t.cuts)-1] >= whole.to {
			return nil, fmt.Errorf("%s leaves a period empty, as %s; split inside that range", t.flag, covered)
		}
		edges := slices.Concat([]int{whole.from}, t.cuts, []int{whole.to})
		for i, to := range edges[1:] {
			spans = append(spans, span{edges[i], to})
		}
	}

	periods, outside := make([]Period, len(spans)), 0
	for _, i := range all.Documents {
		if at := sort.Search(len(spans), func(at int) bool { return spans[at].to > s.month(i) }); at < len(spans) && spans[at].from <= s.month(i) {
			s.add(&periods[at], i)
		} else {
			outside++
		}
	}
	var empty []string
	for i := range periods {
		if periods[i].Name = t.name(spans[i]); len(periods[i].Documents) == 0 {
			empty = append(empty, periods[i].Name)
		}
	}
	periods = slices.DeleteFunc(periods, func(p Period) bool { return len(p.Documents) == 0 })
	switch {
	case len(empty) > 0 && t.step == 0:
		return nil, fmt.Errorf("%s leaves the period %s empty; %s, so choose periods that hold some", t.flag, say.Some(empty), covered)
	case len(periods) < 2:
		return nil, fmt.Errorf("%s makes only one period, as %s; use shorter periods", t.flag, covered)
	case len(empty) > 0:
		s.report.Note("Left out %s without documents: %s.", say.Count(len(empty), "period"), say.Some(empty))
	case outside > 0:
		s.report.Note("Left out %s outside the periods.", say.Count(outside, "document"))
	}
	return periods, nil
}

// inHalves splits at the year that comes closest to halving the tokens.
func (s slicer) inHalves(all Period) ([]Period, error) {
	t := timeline{flag: "with one PATH, a run"}
	if _, err := s.extent(t, all); err != nil {
		return nil, fmt.Errorf("%w; or give a PATH per period", err)
	}
	perYear, imbalance := map[int]int64{}, int64(0)
	for _, document := range s.documents {
		perYear[document.Date.Year] += document.Tokens
		imbalance -= document.Tokens
	}
	years := slices.Sorted(maps.Keys(perYear))
	if len(years) < 2 {
		return nil, fmt.Errorf("every document is from %d, which makes one period; give a PATH per period, or use --by FIELD or --every 1m", years[0])
	}
	split, least := 0, int64(math.MaxInt64)
	for i, year := range years[1:] {
		if imbalance += 2 * perYear[years[i]]; max(imbalance, -imbalance) < least {
			split, least = year, max(imbalance, -imbalance)
		}
	}
	s.report.Note("No periods were given, so the corpus is split at %d, where its tokens halve. Choose others with --split, --periods or --every.", split)
	t.flag, t.cuts = "--split "+strconv.Itoa(split), []int{12 * split}
	return s.byTime(t, all)
}
