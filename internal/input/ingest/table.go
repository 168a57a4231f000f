package ingest

import (
	"slices"

	"lexshift/internal/input/metadata"
)

// joinTable matches the job's metadata table with some documents, of which it holds no more in memory than their names.
// It returns nil if there is nothing to join.
func (r records) joinTable(entries []*entry) (metadata.Join, error) {
	if r.job.Table == nil || len(entries) == 0 {
		return nil, nil
	}
	return r.job.Table.Join(func(visit func(*metadata.Document)) error { return r.each(entries, visit) }, r.report)
}

// each visits the records of some documents, a page at a time, and leaves the spill file ready to be read again.
func (r records) each(entries []*entry, visit func(*metadata.Document)) error {
	defer r.spill.rewind()
	for page := range slices.Chunk(entries, documentsAtOnce) {
		documents, err := r.complete(page)
		if err != nil {
			return err
		}
		for _, d := range documents {
			visit(&d.Document.Document)
		}
	}
	return nil
}
