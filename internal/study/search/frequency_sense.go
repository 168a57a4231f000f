package search

import (
	"context"
	"errors"

	"lexshift/internal/progress"
	"lexshift/store"
)

// findSense returns the sense that the query keeps to, and tells report what its counts rest on.
func (q FrequencyQuery) findSense(ctx context.Context, db *store.DB, corpus string, report progress.Reporter) (*Sense, error) {
	if err := CheckOneQuery(q.Queries); err != nil {
		return nil, err
	}
	sense, err := FindSense(ctx, db, corpus, "", Query{Text: q.Queries[0], Regex: q.Regex}, q.Sense)
	if err != nil {
		return nil, err
	}
	report.Note("%s", sense.Note())
	if sense.IsSampled() {
		report.Note("The counts are estimates from that sample, and the intervals allow for it. documents counts only those in which a use was read.")
	}
	return sense, nil
}

// readCells returns the cells of the sense. read gives those of any amounts by document.
//
// Where the entry has read a sample, a cell's count is the word's uses there times the weighted share of the sense among those
// that were read. Its interval is that of a text which is as much shorter as the sample is smaller than the word's uses,
// so a step in which few uses were read, and none had the sense, gets a high upper bound.
func (s *Sense) readCells(read func(amounts map[int64]float64) ([]cell, error)) ([]cell, error) {
	if !s.IsSampled() {
		return read(sumByDocument(s.Counted, func(float64) float64 { return 1 }))
	}
	weight := func(w float64) float64 { return w }
	cells, errSense := read(sumByDocument(s.Counted, weight))
	ofWord, errWord := read(s.Entry.Found.usesByDocument())
	weights, errWeights := read(sumByDocument(s.Entry.Uses, weight))
	squares, errSquares := read(sumByDocument(s.Entry.Uses, func(w float64) float64 { return w * w }))
	if err := errors.Join(errSense, errWord, errWeights, errSquares); err != nil {
		return nil, err
	}
	for i := range cells {
		c, all, total := &cells[i], ofWord[i].Uses, weights[i].Uses
		if total == 0 {
			c.isUnread = all > 0
			continue
		}
		effective := total * total / squares[i].Uses // the number of equally weighted uses that would tell as much
		c.thinning = max(all/effective, 1)
		c.Sums = c.Scaled(all/total/c.thinning, 1/c.thinning)
	}
	return cells, nil
}

// sumByDocument sums a function of each use's weight, by the id of its document. It leaves out sums of 0.
func sumByDocument(some []store.EntryUse, of func(weight float64) float64) map[int64]float64 {
	sums := map[int64]float64{}
	for _, u := range some {
		if amount := of(u.Weight); amount > 0 {
			sums[u.DocumentID] += amount
		}
	}
	return sums
}
