package evidence

import (
	"context"
	"runtime"

	"golang.org/x/sync/errgroup"

	"lexshift/store"
)

// partReader sets one part of a word's evidence.
type partReader func(context.Context, *store.DB) error

// into returns the reader that sets a part to what read returns.
func into[T any](part *T, read func(context.Context, *store.DB) (T, error)) partReader {
	return func(ctx context.Context, db *store.DB) (err error) {
		*part, err = read(ctx, db)
		return err
	}
}

// unless returns a reader, or one that does nothing if its part is set already.
func unless(isSet bool, read partReader) partReader {
	if isSet {
		return func(context.Context, *store.DB) error { return nil }
	}
	return read
}

// shareOut calls some readers, of which no two may set the same part, and which must spell words as the run does.
// DuckDB plans a query and searches vectors on one thread,
// so it has a connection for each core take the next reader until none is left. The first reader always has the given connection,
// which may be the only one with the Go functions for distances.
func shareOut(ctx context.Context, db *store.DB, readers ...partReader) error {
	waiting := make(chan partReader, len(readers))
	for _, read := range readers[1:] {
		waiting <- read
	}
	close(waiting)
	group, ctx := errgroup.WithContext(ctx)
	readFrom := func(db *store.DB, first partReader) error {
		return db.WithSpeltWords(ctx, func() error {
			for read := first; read != nil; read = <-waiting {
				if err := read(ctx, db); err != nil {
					return err
				}
			}
			return nil
		})
	}
	group.Go(func() error { return readFrom(db, readers[0]) })
	for range min(runtime.GOMAXPROCS(0), len(readers)) - 1 {
		group.Go(func() error {
			return db.Beside(ctx, func(further *store.DB) error { return readFrom(further, <-waiting) })
		})
	}
	return group.Wait()
}
