// Package console runs a query that someone typed into a page. It does so in a child process, which can be
// killed on time, and whose locked-down instance and file handles cannot touch the server's.
package console

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"time"

	"lexshift/cmd/lexshift/internal/output"
	"lexshift/internal/progress"
	"lexshift/internal/say"
	"lexshift/store"
)

// Query is what the child is asked.
type Query struct {
	Path, SQL     string
	Wait, Timeout time.Duration
	Rows          int
	Memory        int64
	// CSV asks for a file, which is refused if it would be cut.
	CSV bool
}

// Column is a column of an answer, rounded for reading.
type Column struct {
	Name    string
	Cells   []string
	Numeric bool
}

// Answer is what the child found.
type Answer struct {
	Columns []Column
	More    bool // whether rows past the limit were left out
	CSV     []byte
	Problem string // with the query
	Busy    string
}

const (
	marker   = "LEXSHIFT_CONSOLE"
	maxBytes = 100 << 20
)

// Run asks a new child process. The error is for a failure that is not the query's fault.
func Run(ctx context.Context, q Query) (answer Answer, err error) {
	program, errProgram := os.Executable()
	request, errRequest := json.Marshal(q)
	if err := errors.Join(errProgram, errRequest); err != nil {
		return answer, err
	}
	timed, cancel := context.WithTimeout(ctx, q.Timeout)
	defer cancel()
	child := exec.CommandContext(timed, program)
	child.Env, child.Stdin = append(os.Environ(), marker+"=1"), bytes.NewReader(request)
	reply, err := child.Output()
	_, died := errors.AsType[*exec.ExitError](err)
	switch {
	case ctx.Err() != nil:
		return answer, ctx.Err()
	case err != nil && timed.Err() != nil:
		return Answer{Problem: fmt.Sprintf("The query was stopped after %v. Narrow it, or run it with lexshift sql, which has no limit.", q.Timeout)}, nil
	case died:
		return Answer{Problem: fmt.Sprintf("The query's process ended (%v), perhaps for lack of memory. Narrow the query.", err)}, nil
	case err != nil:
		return answer, err
	}
	err = json.Unmarshal(reply, &answer)
	return answer, err
}

// AnswerIfChild does the child's work and exits, in a process that Run started. Call it first in main.
func AnswerIfChild() {
	if os.Getenv(marker) == "" {
		return
	}
	var q Query
	if json.NewDecoder(os.Stdin).Decode(&q) != nil {
		os.Exit(2)
	}
	// If the server is killed, nobody else would end the query and free the file.
	time.AfterFunc(q.Timeout+time.Second, func() { os.Exit(1) })
	if json.NewEncoder(os.Stdout).Encode(q.answer()) != nil {
		os.Exit(1)
	}
	os.Exit(0)
}

func (q Query) answer() (a Answer) {
	var table store.Table
	ctx := context.Background()
	err := store.File{Path: q.Path, Wait: q.Wait, Memory: q.Memory, Report: progress.Silent{}}.Use(ctx, store.Read, func(db *store.DB) (err error) {
		table, err = db.Confined(ctx, q.SQL, q.Rows+1)
		return err
	})
	if errors.Is(err, store.ErrBusy) {
		return Answer{Busy: err.Error()}
	} else if err != nil {
		return Answer{Problem: err.Error()}
	}
	if a.More = len(table.Rows) > q.Rows; a.More {
		table.Rows = table.Rows[:q.Rows]
	}
	var csv bytes.Buffer
	if err := output.CSV.Write(&csv, table); err != nil {
		return Answer{Problem: err.Error()}
	}
	if q.CSV && a.More || csv.Len() > maxBytes {
		return Answer{Problem: fmt.Sprintf("The result has more than %s or %d MB. Narrow it, or save it with lexshift sql --format csv.", say.Count(q.Rows, "row"), maxBytes>>20)}
	}
	if q.CSV {
		return Answer{CSV: csv.Bytes()}
	}
	for i, name := range table.Columns {
		cells, numeric := output.Readable(table, i)
		a.Columns = append(a.Columns, Column{name, cells, numeric})
	}
	return a
}
