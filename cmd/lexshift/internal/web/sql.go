package web

import (
	"context"
	"fmt"
	"strings"

	"lexshift/cmd/lexshift/internal/console"
	"lexshift/internal/study/evidence"
	"lexshift/store"
)

// The most rows on the console's page, and in its file.
const consoleRows, consoleFileRows = 1000, 1_000_000

type consolePage struct {
	SQL      string
	Answer   *console.Answer
	Grid     grid
	Objects  []evidence.Object
	Examples []evidence.Example
	Limits   string
	// Held says that the query came by a link from another site, and waits for the reader to run it.
	Held bool
}

// readSidebar reads what a query can use, and the examples.
func (p *consolePage) readSidebar(req *request) (any, error) {
	objects, err := evidence.Catalogue(req.ctx, req.db)
	if err != nil {
		return nil, err
	}
	p.Objects = objects
	p.Examples, err = evidence.Examples(req.ctx, req.db)
	return nil, err
}

func sqlConsole(req *request) (any, error) {
	req.Title = "SQL"
	p := &consolePage{SQL: req.Query.Get("q"), Held: fromElsewhere(req.http) && req.Query.Has("q")}
	p.Limits = fmt.Sprintf("One SELECT, read-only, for at most %v. The page shows %d rows, and a CSV file takes a million.", req.server.Timeout, consoleRows)
	if _, err := reading(p.readSidebar)(req); err != nil {
		return nil, err
	}
	query := console.Query{SQL: p.SQL, Wait: req.server.File.Wait, Memory: req.server.File.Memory, Timeout: req.server.Timeout, Rows: consoleRows, CSV: req.wantsCSV()}
	if req.Query.Del("csv"); query.CSV {
		query.Rows = consoleFileRows
	}
	if strings.TrimSpace(p.SQL) == "" || p.Held {
		return p, nil
	}
	select {
	case req.server.consoles <- struct{}{}:
		defer func() { <-req.server.consoles }()
	case <-req.ctx.Done():
		return nil, req.ctx.Err()
	}
	ctx, end := req.server.File.UntilWriter(req.ctx)
	defer end()
	query.Path = req.server.Readers.Path()
	answer, err := console.Run(ctx, query)
	switch {
	case err != nil && ctx.Err() != nil:
		return nil, context.Cause(ctx)
	case answer.Busy != "":
		return nil, busy(answer.Busy)
	case answer.CSV != nil:
		return download{"query.csv", csvType, answer.CSV}, nil
	}
	p.Answer, p.Grid = &answer, grid{Name: "result", CSV: req.csvLink("result")}
	for _, column := range answer.Columns {
		p.Grid.Heads = append(p.Grid.Heads, head{Label: column.Name, Numeric: column.Numeric})
		if p.Grid.Rows == nil {
			p.Grid.Rows = make([][]cell, len(column.Cells))
		}
		for i, text := range column.Cells {
			p.Grid.Rows[i] = append(p.Grid.Rows[i], req.cell("", text, text, column.Numeric))
		}
	}
	return p, err
}

// busy is the child's store.ErrBusy.
type busy string

func (b busy) Error() string { return string(b) }
func (busy) Unwrap() error   { return store.ErrBusy }
